/* Adding many stacks that come in no useful order.
 *
 * Walking each down the tree misses the cache at nearly every frame. A batch is sorted into its
 * tree instead, level by level, so that the builder is asked once for each node, and in pre-order.
 * The finished profile is the same either way. */
#pragma once

#include "model/builder/builder.h"

struct batch_stack {
    const frame_id *frames; /* the leaf first */
    uint32_t depth;
};

/* Adds the stacks below the root. Returns the node where each ends, for the caller to free. */
node_id *builder_add_stacks(struct builder *builder, const struct batch_stack *stacks,
                            size_t count);
