/* Adding many stacks that come in no useful order.
 *
 * Walking each down the tree misses the cache at nearly every frame. A batch is sorted first
 * instead, so that each stack goes on from what it shares with the one before. The finished profile
 * is the same either way. */
#pragma once

#include "model/builder/builder.h"
#include "model/builder/stack_sort.h"

/* Adds the stacks below the root. Returns the node where each ends, for the caller to free. */
node_id *builder_add_stacks(struct builder *builder, const struct batch_stack *stacks,
                            size_t count);
