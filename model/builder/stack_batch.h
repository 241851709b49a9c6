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

/* Stacks that wait to enter the tree together. All zeros is empty. Add a stack's frames to
 * `frames`, the leaf first, and then end it. */
struct stack_batch {
    ARRAY(frame_id) frames;
    ARRAY(struct batch_stack) stacks;
    size_t ended; /* how many frames belong to those stacks */
};

/* Returns whether the batch is full, and should be flushed. */
bool stack_batch_end_stack(struct stack_batch *batch);

/* Empties the batch into the tree. Returns what builder_add_stacks() does. */
node_id *stack_batch_flush(struct stack_batch *batch, struct builder *builder);

void stack_batch_free(struct stack_batch *batch);
