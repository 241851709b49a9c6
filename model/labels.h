/* What a sample says of itself besides its stack: its thread, its input, a tenant. A sample holds
 * the number of its set of labels, and equal sets are stored once. */
#pragma once

#include "model/symbols.h"

#define LABEL_INPUT "input"
#define LABEL_THREAD "thread"
#define LABEL_TID "tid"
#define LABEL_PROCESS "process"
#define LABEL_PID "pid"
#define LABEL_CPU "cpu"

/* These two are never shown as labels. */
#define LABEL_TRACK "ncprof::track" /* the title of the thread's row, which may hold its ids */
#define LABEL_BASE "pprof::base"    /* the sample is on the OLD side of a diff */

typedef uint32_t label_set;
enum { NO_LABELS = 0 }; /* none but the input */

/* A label as a loader describes it. One with an empty value is none. */
struct label_spec {
    struct span key, value;
    bool is_number; /* the value is a whole number in decimal */
    struct span unit;
};

struct label {
    string_id key;
    frame_id value; /* a group, named as the value */
    string_id unit;
    uint32_t is_number;
};

struct label_range {
    const struct label *items;
    size_t count;
};

/* All zeros is no sets. */
struct labels {
    ARRAY(struct label) members;
    ARRAY(size_t) ends; /* by set */
    struct hash_index index;
};

/* The number of the set that has these labels. It reorders them. */
label_set labels_intern(struct labels *labels, struct label *list, size_t count);
void labels_free(struct labels *labels);

static inline size_t labels_set_count(const struct labels *labels)
{
    return labels->ends.count;
}

static inline struct label_range labels_of(const struct labels *labels, label_set set)
{
    size_t start = set ? labels->ends.items[set - 1] : 0;
    return (struct label_range){labels->members.items + start, labels->ends.items[set] - start};
}

static inline bool label_has_key(const struct label *label, const struct symbols *symbols,
                                 struct span key)
{
    return span_equal(symbols_string(symbols, label->key), key);
}

/* The first value of this key, or NO_FRAME. */
frame_id label_find(struct label_range range, const struct symbols *symbols, struct span key);

bool label_is_shown(const struct label *label, const struct symbols *symbols);
