/* The walk of a projection: where each node of a profile lands in the filtered tree. */
#pragma once

#include "model/builder/builder.h"
#include "model/filter/projection.h"

typedef uint64_t filter_set; /* bit i stands for filter i */
enum { FILTERS_IN_A_PASS = 64 };

struct placement_rules {
    const struct projection *projection;
    const frame_id *frames; /* by frame: what it becomes */
    filter_set *matches;    /* by function */
    bool *threads;          /* by function: the groups to keep; NULL keeps everything */
    bool keep_groups;
};

/* By node of the source, as graft_values() takes them. */
struct placement {
    node_id *cost_to, *node_to;
};

/* Adds to the builder the nodes of the stacks that are kept, without values. */
struct placement place_nodes(struct builder *builder, const struct profile *source,
                             const struct placement_rules *rules);

void placement_free(struct placement *placement);
