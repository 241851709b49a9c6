/* Stacks that wait to enter the tree together. A file has them in the order of a hash table, and
 * walking each down the tree alone would miss the cache at nearly every frame. */
#pragma once

#include "model/builder/stack_batch.h"

/* All zeros is empty. Add a stack's frames to `frames`, the leaf first, and then end it. */
struct context_batch {
    ARRAY(frame_id) frames;
    ARRAY(struct batch_stack) stacks;
    size_t ended; /* how many frames belong to those stacks */
};

/* Returns whether the batch is now full. */
bool context_batch_end_stack(struct context_batch *batch);

/* Empties the batch into the tree. Returns the leaf of each stack, for the caller to free. */
node_id *context_batch_flush(struct context_batch *batch, struct builder *builder);

void context_batch_free(struct context_batch *batch);
