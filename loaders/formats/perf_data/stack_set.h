/* Distinct stacks of locations, kept until the locations have names. All zeros is an empty set. */
#pragma once

#include "loaders/symbols/symbolizer.h"

struct stored_stack {
    size_t start; /* in `locations` */
    uint32_t depth, samples;
};

struct stack_set {
    ARRAY(location_id) locations;
    ARRAY(struct stored_stack) stacks;
    struct hash_index index;
};

/* Any thread may work this out. */
static inline uint64_t stack_hash(const location_id *locations, uint32_t depth)
{
    return hash_bytes(locations, depth * sizeof *locations);
}

/* Says that a stack with this hash will soon be added. */
static inline void stack_set_prefetch(struct stack_set *set, uint64_t hash)
{
    if (set->index.count)
        __builtin_prefetch(&set->index.slots[hash_index_look(&set->index, hash).slot]);
}

/* Counts a sample of the stack, whose leaf comes first. Returns its number, counting from 0. */
uint32_t stack_set_add(struct stack_set *set, const location_id *locations, uint32_t depth,
                       uint64_t hash);

/* Adds the stacks to the builder, and counts them in the symbolizer, which has resolved them.
 * Returns the node of each, for the caller to free. */
node_id *stack_set_build(const struct stack_set *set, struct symbolizer *symbolizer,
                         struct builder *builder);

void stack_set_free(struct stack_set *set);
