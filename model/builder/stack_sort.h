/* Putting stacks in the order of their tree. */
#pragma once

#include "model/symbols.h"

struct batch_stack {
    const frame_id *frames; /* the leaf first */
    uint32_t depth;
};

struct sorted_stack {
    struct batch_stack stack;
    uint32_t index; /* in the unsorted list */
};

/* Returns the stacks, for the caller to free, so that those with the same outer frames are
 * neighbours. Siblings keep the order of their first appearance. It works on all cores. */
struct sorted_stack *stacks_sort(const struct batch_stack *stacks, size_t count,
                                 size_t frame_count);

/* How many outer frames two stacks have in common. */
static inline uint32_t stacks_shared_depth(struct batch_stack a, struct batch_stack b)
{
    uint32_t shared = 0, most = MIN(a.depth, b.depth);
    while (shared < most && a.frames[a.depth - 1 - shared] == b.frames[b.depth - 1 - shared])
        shared++;
    return shared;
}
