/* The statistics of one allocation context, LLVM's MemInfoBlock, as metrics and details. */
#pragma once

#include "loaders/input/cursor.h"
#include "loaders/loader.h"

/* The fields that ncprof uses, by the ids that the format gives them. */
enum field {
    FIELD_BLOCKS = 1,
    FIELD_ACCESSES = 2,
    FIELD_MIN_ACCESSES = 3,
    FIELD_MAX_ACCESSES = 4,
    FIELD_BYTES = 5,
    FIELD_MIN_BYTES = 6,
    FIELD_MAX_BYTES = 7,
    FIELD_LIFETIME = 10,
    FIELD_MIN_LIFETIME = 11,
    FIELD_MAX_LIFETIME = 12,
    FIELD_ACCESS_DENSITY = 20,
    FIELD_LIFETIME_DENSITY = 23,
    FIELD_HISTOGRAM_CELLS = 26,
    LAST_FIELD = 27,
};

/* Which fields the statistics of a file hold, and where. All zeros has none. */
struct schema {
    struct field_place {
        uint8_t offset, size; /* the size is 0 if the field is absent */
    } fields[LAST_FIELD + 1];
    size_t size;
};

/* Appends a field; false if there is no such field, or the schema has it already. */
bool schema_add(struct schema *schema, uint64_t field);

/* A field of statistics that are as long as the schema says; 0 if it is absent. */
uint64_t schema_value(const struct schema *schema, struct span statistics, enum field field);

enum heap_metric { HEAP_BYTES, HEAP_BLOCKS, HEAP_ACCESSES, HEAP_LIFETIME, HEAP_METRIC_COUNT };

enum { BLOCK_DETAIL_COUNT = 9 };

struct allocations {
    struct load *load;
    struct schema schema;
    metric_id metrics[HEAP_METRIC_COUNT];
    struct detail details[BLOCK_DETAIL_COUNT]; /* their keys are interned once */
    bool has_invented_lifetimes;
};

/* Gives the profile the metrics that the schema has fields for. */
struct allocations allocations_start(struct load *load, const struct schema *schema);

/* Adds the statistics that the cursor is over to a node. An overflow fails the cursor. */
void allocations_add(struct allocations *allocations, node_id node, struct cursor statistics);
