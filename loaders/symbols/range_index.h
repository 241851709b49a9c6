/* Finds the innermost of nested address ranges that holds an address. All zeros is empty. */
#pragma once

#include <stdint.h>

#include "model/base/memory.h"

#define NO_RANGE UINT32_MAX

struct address_range {
    uint64_t start, end;
    uint32_t id;
    uint32_t enclosing; /* the place of the range that this one starts in, or NO_RANGE */
};

struct range_index {
    ARRAY(struct address_range) ranges;
};

/* Of two equal ranges, the one with the higher id is the inner. */
void range_index_add(struct range_index *index, uint64_t start, uint64_t end, uint32_t id);

/* Orders the ranges by start, the outer first. Sealing does this too. */
void range_index_sort(struct range_index *index);

/* After the last range is added, and before the first search. */
void range_index_seal(struct range_index *index);

/* The id of the range, or NO_RANGE. */
uint32_t range_index_find(const struct range_index *index, uint64_t address);

void range_index_free(struct range_index *index);
