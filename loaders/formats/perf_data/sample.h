/* The fields of a sample, and those that other records end in. Their layout is the event's. */
#pragma once

#include "loaders/formats/perf_data/header.h"

#define NO_ID UINT32_MAX /* of a process, a thread or a CPU */

/* Where and when a record was made. */
struct stamp {
    uint32_t pid, tid, cpu;
    uint64_t time; /* 0 if unknown */
};

/* What a sample has kept of its stack. The spans point into the record, and hold u64s. */
struct raw_stack {
    uint64_t ip;
    unsigned mode; /* the CPU mode of `ip` */
    bool has_ip;
    struct span chain;
    struct span deferred_chain; /* the user part, if it came in a record of its own */
    uint64_t register_mask;
    struct span registers;
    bool has_dump; /* although it may be empty */
    struct span dump;
};

struct sample {
    uint32_t attr;
    struct stamp stamp;
    uint64_t id, period;
    struct span counters; /* in leader sampling: see sample_counter() */
    size_t counter_count;
    bool is_32_bit;
    struct raw_stack stack;
};

/* The running total of one event. */
struct counter {
    uint64_t id, value;
};

bool sample_read(const struct header *header, const struct record *record, struct sample *sample,
                 struct error *error);

struct counter sample_counter(const struct header *header, const struct sample *sample,
                              size_t index);

/* For a kernel record other than a sample. Missing ids are NO_ID. */
struct stamp record_stamp(const struct header *header, const struct record *record);

/* The time of any kernel record, or 0. */
uint64_t record_time(const struct header *header, const struct record *record);

/* Removes from a chain the mark that its user part comes later, and says whether it had one. */
bool raw_stack_take_cookie(struct raw_stack *stack, bool is_swapped, uint64_t *cookie);
