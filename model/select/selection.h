/* Choosing samples of a recording by time and label, and adding them up into a profile. */
#pragma once

#include "model/profile.h"
#include "model/select/time_range.h"

/* Keeps, or drops, the samples whose value matches as a whole. A missing label has the empty value.
 */
struct label_filter {
    const char *key, *pattern;
    bool drops;
};

/* All must hold. */
struct sample_filter {
    struct time_range time;
    const struct label_filter *labels;
    size_t label_count;
};

enum grouping {
    GROUP_BY_THREADS, /* if there are two or more */
    GROUP_BY_NOTHING,
    GROUP_BY_KEYS,
};

/* Borrows what it points to. All zeros selects everything. */
struct selection {
    struct sample_filter filters[SIDE_COUNT];
    bool compares; /* it has an OLD side even if the recording has none: another part of the same
                      samples */
    const char *
        thread; /* a pattern for the titles of threads, or NULL; it leaves the grand totals alone */
    enum grouping grouping;
    const char *const *keys;
    size_t key_count;
};

/* The caller releases the profile. Patterns that match nothing are listed in `unmatched`, which may
 * be NULL, a line each. A range or a key that the recording lacks is an error that says what it
 * has. */
struct profile *profile_select(struct recording *recording, const struct selection *selection,
                               struct buffer *unmatched, struct error *error);

/* The profile of all samples. */
struct profile *profile_of_all(struct recording *recording);

/* Whether some sample has a label with this key. */
bool recording_has_key(const struct recording *recording, const char *key);
