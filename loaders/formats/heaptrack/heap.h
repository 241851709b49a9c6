/* Replays allocations and frees, and gives the builder what each stack did, and when. */
#pragma once

#include "model/builder/builder.h"

enum heap_metric {
    HEAP_PEAK_BYTES,
    HEAP_ALLOC_COUNT,
    HEAP_ALLOC_BYTES,
    HEAP_LEAKED_BYTES,
    HEAP_TEMP_COUNT,
    HEAP_METRIC_COUNT,
};

struct heap_stack {
    node_id node;
    bool is_suppressed; /* what it leaks does not count */
};

/* The memory that one stack holds. */
struct heap_account {
    struct heap_stack stack;
    uint32_t activity; /* its index in `activities` plus one, or 0 */
    int64_t live;      /* bytes */

    /* The heap's peak when `live` last changed, and `live` as it was at that peak. */
    int64_t peak, live_at_peak;
};

/* What an account has done since the last time stamp. */
struct heap_activity {
    uint32_t account;
    int64_t count, bytes, temporaries;
};

/* Blocks of one size from one stack: an "allocation info" in heaptrack's terms. */
struct heap_kind {
    int64_t size;
    uint32_t account;
};

struct heap_event {
    size_t kind;
    bool is_allocation;
};

/* Only heap.c looks inside, except to count the kinds. */
struct heap {
    struct builder *builder;
    metric_id metrics[HEAP_METRIC_COUNT];
    label_set labels;
    ARRAY(struct heap_kind) kinds;
    ARRAY(struct heap_account) accounts;
    ARRAY(uint32_t) account_of_stack; /* plus one */
    ARRAY(struct heap_activity) activities;
    size_t last_kind; /* of the latest event if that was an allocation, else 0 */
    int64_t allocated, live, peak;
    int64_t time, peak_time;
    bool has_times;
};

struct heap heap_new(struct builder *builder);
void heap_free(struct heap *heap);

/* Gives the samples the name of the program as their label `process`. */
void heap_name_process(struct heap *heap, struct span name);

/* Kinds are numbered from 0. The size must not be negative. */
void heap_add_kind(struct heap *heap, int64_t size, struct heap_stack stack);

/* Applies events in order, and returns how many. It stops at a free of what is not allocated, and
 * at an allocation whose bytes overflow. Taking many at once lets it prefetch. */
size_t heap_replay(struct heap *heap, const struct heap_event *events, size_t count);

/* Later events happen at this time, in nanoseconds, unless it lies in the past. */
void heap_advance(struct heap *heap, int64_t time);

/* Adds the peak, at its time, and the leaks, at the end. */
void heap_finish(struct heap *heap);
