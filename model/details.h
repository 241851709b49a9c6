/* Key-value notes on nodes, each with a rule for when its node merges with another. */
#pragma once

#include "model/symbols.h"
#include "model/units.h"

enum detail_rule {
    DETAIL_SUM,
    DETAIL_MIN,
    DETAIL_MAX,
    DETAIL_MEAN, /* sums `number` and `weight`, and shows their ratio */
    DETAIL_ANY,  /* keeps the first value */
    DETAIL_SET,  /* keeps each distinct text, in order of arrival */
};

/* A note as a loader describes it. It is a text if `text` is not empty, else a number. Under
 * DETAIL_MIN and DETAIL_MAX, texts rank by their `number`. */
struct detail_spec {
    struct span key;
    enum detail_rule rule;
    struct span text;
    int64_t number, weight;
    enum unit unit;
    bool internal;  /* kept for a writer, never shown */
    bool is_caveat; /* its key is shown beside the row's numbers, or in the header */
    bool is_exempt; /* the row passes any count threshold */
};

struct detail {
    uint32_t owner; /* a sample, a node or a function */
    string_id key, text;
    uint8_t rule, unit;
    bool internal : 1, is_caveat : 1, is_exempt : 1;
    int64_t number, weight;
};

/* All zeros is an empty set. */
struct details {
    ARRAY(struct detail) list;
    ARRAY(uint32_t) first_runs; /* by owner: where its first note is in the list */
    struct hash_index index;    /* of the notes that are not in a first run */
};

struct detail_range {
    const struct detail *items;
    size_t count;
};

/* Gives an owner a copy of the note, or merges it with the one it has under that key. */
void details_add(struct details *details, uint32_t owner, const struct detail *detail);

/* Whether the note changes how its row is shown, and so matters on the OLD side of a diff too. */
static inline bool detail_affects_row(const struct detail *detail)
{
    return detail->is_caveat || detail->is_exempt;
}

/* Orders the notes by owner, for details_of(). None can be added afterwards. */
void details_seal(struct details *details);

#define NO_OWNER UINT32_MAX

/* A sealed copy of sealed notes, in which each owner's notes belong to another, or to none if that
 * is NO_OWNER. The new owners are below `owner_count`. */
struct details details_moved(const struct details *details, size_t owner_count,
                             uint32_t (*new_owner)(const void *context, uint32_t owner),
                             const void *context);

struct detail_range details_of(const struct details *details, uint32_t owner);

/* The first note with this key, or NULL. */
const struct detail *detail_find(struct detail_range range, const struct symbols *symbols,
                                 struct span key);

/* The value of a note that is a number. */
amount detail_amount(const struct detail *detail);

/* Appends the value for people, not yet made safe to show. */
void detail_describe(const struct detail *detail, const struct symbols *symbols,
                     struct buffer *out);

void details_free(struct details *details);
