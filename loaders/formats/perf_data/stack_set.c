#include "loaders/formats/perf_data/stack_set.h"

#include "model/builder/stack_batch.h"

enum { BATCH_FRAMES = 1 << 22 };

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

struct frame_batch {
    ARRAY(frame_id) frames;
    ARRAY(struct batch_stack) stacks;
};

static void add_to_batch(struct frame_batch *batch, struct symbolizer *symbolizer,
                         const location_id *locations, uint32_t depth)
{
    size_t start = batch->frames.count;
    for (uint32_t i = 0; i < depth; i++) {
        struct frame_range frames = symbolizer_frames(symbolizer, locations[i]);
        for (size_t j = 0; j < frames.count; j++)
            array_push(&batch->frames, frames.items[j]);
    }
    array_push(&batch->stacks,
               (struct batch_stack){.depth = (uint32_t)(batch->frames.count - start)});
}

static void build_batch(struct frame_batch *batch, struct builder *builder, node_id *leaves)
{
    const frame_id *frames = batch->frames.items;
    for (size_t i = 0; i < batch->stacks.count; frames += batch->stacks.items[i++].depth)
        batch->stacks.items[i].frames = frames;
    node_id *nodes = builder_add_stacks(builder, batch->stacks.items, batch->stacks.count);
    memcpy(leaves, nodes, batch->stacks.count * sizeof *nodes);
    free(nodes);
    batch->frames.count = batch->stacks.count = 0;
}

node_id *stack_set_build(const struct stack_set *set, struct symbolizer *symbolizer,
                         struct builder *builder)
{
    node_id *leaves = xmalloc(set->stacks.count, sizeof *leaves);
    struct frame_batch batch = {0};
    array_reserve(&batch.frames, MIN(set->locations.count, BATCH_FRAMES));
    for (size_t i = 0; i < set->stacks.count; i++) {
        const struct stored_stack *stack = &set->stacks.items[i];
        const location_id *locations = set->locations.items + stack->start;
        symbolizer_count_stack(symbolizer, locations, stack->depth, stack->samples);
        add_to_batch(&batch, symbolizer, locations, stack->depth);
        if (batch.frames.count >= BATCH_FRAMES || i + 1 == set->stacks.count)
            build_batch(&batch, builder, leaves + i + 1 - batch.stacks.count);
    }
    array_free(&batch.frames);
    array_free(&batch.stacks);
    return leaves;
}

void stack_set_free(struct stack_set *set)
{
    array_free(&set->locations);
    array_free(&set->stacks);
    hash_index_free(&set->index);
}
