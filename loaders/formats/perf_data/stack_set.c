#include "loaders/formats/perf_data/stack_set.h"

#include "model/builder/stack_batch.h"

uint32_t stack_set_add(struct stack_set *set, const location_id *locations, uint32_t depth,
                       uint64_t hash)
{
    size_t size = depth * sizeof *locations;
    array_reserve(&set->locations, set->locations.count + depth);
    struct hash_probe probe = hash_index_probe(&set->index, hash);
    for (uint32_t id; hash_probe_next(&probe, &id);) {
        struct stored_stack *known = &set->stacks.items[id];
        if (known->depth == depth &&
            memcmp(set->locations.items + known->start, locations, size) == 0) {
            known->samples++;
            return id;
        }
    }
    hash_probe_insert(&probe, (uint32_t)set->stacks.count);
    array_push(&set->stacks, (struct stored_stack){set->locations.count, depth, 1});
    memcpy(set->locations.items + set->locations.count, locations, size);
    set->locations.count += depth;
    return (uint32_t)set->stacks.count - 1;
}

static void add_frames(struct stack_batch *batch, struct symbolizer *symbolizer,
                       const location_id *locations, uint32_t depth)
{
    for (uint32_t i = 0; i < depth; i++) {
        struct frame_range frames = symbolizer_frames(symbolizer, locations[i]);
        for (size_t j = 0; j < frames.count; j++)
            array_push(&batch->frames, frames.items[j]);
    }
}

static void build_batch(struct stack_batch *batch, struct builder *builder, node_id *leaves)
{
    size_t count = batch->stacks.count;
    node_id *nodes = stack_batch_flush(batch, builder);
    memcpy(leaves, nodes, count * sizeof *nodes);
    free(nodes);
}

node_id *stack_set_build(const struct stack_set *set, struct symbolizer *symbolizer,
                         struct builder *builder)
{
    node_id *leaves = xmalloc(set->stacks.count, sizeof *leaves);
    struct stack_batch batch = {0};
    for (size_t i = 0; i < set->stacks.count; i++) {
        const struct stored_stack *stack = &set->stacks.items[i];
        const location_id *locations = set->locations.items + stack->start;
        symbolizer_count_stack(symbolizer, locations, stack->depth, stack->samples);
        add_frames(&batch, symbolizer, locations, stack->depth);
        if (stack_batch_end_stack(&batch) || i + 1 == set->stacks.count)
            build_batch(&batch, builder, leaves + i + 1 - batch.stacks.count);
    }
    stack_batch_free(&batch);
    return leaves;
}

void stack_set_free(struct stack_set *set)
{
    array_free(&set->locations);
    array_free(&set->stacks);
    hash_index_free(&set->index);
}
