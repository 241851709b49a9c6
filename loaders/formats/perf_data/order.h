/* Puts records in order of time. perf writes each CPU's buffer in turn, so a sample can come before
 * the mapping that it needs. Records of one time keep their order. All zeros is empty. */
#pragma once

#include "loaders/formats/perf_data/record.h"
#include "model/base/memory.h"

struct timed_record {
    uint64_t time;
    struct record record;
};

struct order {
    ARRAY(struct timed_record) waiting, spare;
    size_t taken, released; /* from the front of `waiting` */
    uint64_t latest_time, round_time;
    size_t owned_bytes;
};

/* Takes the record over. All that was released must have been taken. */
void order_add(struct order *order, const struct record *record, uint64_t time);

/* At the end of a round, releases what no later record can precede. */
void order_finish_round(struct order *order);
void order_release_all(struct order *order);

/* Hands the next released record to the caller; false if there is none. */
bool order_take(struct order *order, struct record *record);

void order_free(struct order *order);
