#include "loaders/formats/memprof/batch.h"

enum { FRAMES_IN_A_BATCH = 4 << 20 };

bool context_batch_end_stack(struct context_batch *batch)
{
    uint32_t depth = (uint32_t)(batch->frames.count - batch->ended);
    array_push(&batch->stacks, (struct batch_stack){.depth = depth});
    batch->ended = batch->frames.count;
    return batch->frames.count >= FRAMES_IN_A_BATCH;
}

node_id *context_batch_flush(struct context_batch *batch, struct builder *builder)
{
    array_reserve(&batch->frames, 1); /* so that even empty stacks point somewhere */
    const frame_id *next = batch->frames.items;
    for (size_t i = 0; i < batch->stacks.count; i++) {
        batch->stacks.items[i].frames = next;
        next += batch->stacks.items[i].depth;
    }
    node_id *leaves = builder_add_stacks(builder, batch->stacks.items, batch->stacks.count);
    batch->frames.count = batch->stacks.count = batch->ended = 0;
    return leaves;
}

void context_batch_free(struct context_batch *batch)
{
    array_free(&batch->frames);
    array_free(&batch->stacks);
}
