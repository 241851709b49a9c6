/* A profile seen through dedup, filters and recursion folding. */
#pragma once

#include "model/base/progress.h"
#include "model/profile.h"

/* In the order in which flags apply. */
enum filter_kind {
    FILTER_FOCUS,      /* keep the stacks with a match */
    FILTER_IGNORE,     /* drop the stacks with a match */
    FILTER_HIDE,       /* remove matching frames; their self cost goes to the caller */
    FILTER_SHOW,       /* remove the other frames */
    FILTER_SHOW_FROM,  /* start at the outermost match; drop stacks without one */
    FILTER_PRUNE_FROM, /* the outermost match takes all cost below it */
    FILTER_KIND_COUNT,
};

extern const char *const filter_names[FILTER_KIND_COUNT];

struct filter {
    enum filter_kind kind;
    const char *pattern;
};

enum recursion {
    RECURSION_KEEP,
    RECURSION_DIRECT, /* adjacent repeats become one */
    RECURSION_FULL,   /* a function met again returns to its first place */
};

/* Borrows what it points to. Each filter sees what the one before
 * left, and recursion is folded last. */
struct projection {
    const struct filter *filters;
    size_t filter_count;
    enum recursion recursion;
    bool dedup;
    bool drops_idle; /* before any filter, the stacks that hold an idle function */
};

/* Returns a profile for the caller to release: the same one, if nothing changes. Its metrics keep
 * their ids and unfiltered grand totals. Patterns that match nothing
 * are listed in `unmatched` (which may be NULL), a line each. */
struct profile *profile_project(struct profile *profile, const struct projection *projection,
                                const struct progress *progress, struct buffer *unmatched,
                                struct error *error);
