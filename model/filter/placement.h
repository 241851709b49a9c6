/* The walk of a projection: where each node of a profile lands in the filtered tree. */
#pragma once

#include "model/builder/stack_builder.h"
#include "model/filter/projection.h"

typedef uint64_t filter_set; /* bit i stands for filter i */
enum { FILTERS_IN_A_PASS = 64 };

struct placement_rules {
    const struct projection *projection;
    filter_set *matches; /* by function */
};

/* Adds to the builder the nodes of the stacks that are kept. */
struct placement place_nodes(struct stack_builder *builder, const struct profile *source,
                             const struct placement_rules *rules);
