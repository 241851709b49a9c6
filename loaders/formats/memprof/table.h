/* Lists the items of one of LLVM's on-disk hash tables. */
#pragma once

#include "loaders/input/cursor.h"

struct table {
    struct cursor item;    /* the caller reads each item from here, all of it */
    struct cursor buckets; /* the offsets of those still to come */
    uint64_t item_count;   /* checked against the size of the file */
    uint64_t items_seen;
    uint16_t left_in_bucket;
};

/* `file` is any cursor in the file, and shares its error with the table. */
struct table table_open(const struct cursor *file, uint64_t index_offset);

/* Moves to the next item, past its hash. False at the end, and once anything has failed. */
bool table_next(struct table *table);

/* How many of the buckets to come hold items. */
uint64_t table_used_buckets(const struct table *table);
