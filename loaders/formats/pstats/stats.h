/* The content of a pstats file, as it is written. Times are in nanoseconds. */
#pragma once

#include "loaders/loader.h"

/* A function or, in a sampled profile, a line of one. The same may be listed more than once. */
struct stats_key {
    struct span file, name;
    uint32_t line; /* 0 if it has none */
};

struct stats_entry {
    uint32_t key;
    int64_t counts[2]; /* primitive and all calls in either order, or self and total samples */
    int64_t self, total;
    size_t callers_end; /* its callers follow those of the entry before */
};

struct stats_caller {
    uint32_t key;
    int64_t count, total;
};

/* All zeros is empty. */
struct stats {
    ARRAY(struct stats_key) keys;
    ARRAY(struct stats_entry) entries;
    ARRAY(struct stats_caller) callers;
    bool has_untimed_callers; /* they have counts and no totals */
    bool lacks_counts;        /* pyinstrument writes -1 for them, which is 0 here */
    bool is_marked_sampled;
};

/* Whether the bytes start as a pstats file does. */
bool stats_recognise(struct head head);

/* Reads the input, whose bytes the keys then point into. A cut file gives its whole entries. */
bool stats_read(struct load *load, struct stats *stats);

void stats_free(struct stats *stats);
