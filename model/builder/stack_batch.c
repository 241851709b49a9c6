#include "model/builder/stack_batch.h"

enum { PREFETCH_DISTANCE = 8, FRAMES_IN_A_CACHE_LINE = 16, FRAMES_IN_A_BATCH = 4 << 20 };

/* In sorted order no child is asked for twice, so only the nodes from before the batch can be it.
 */
static inline node_id child_of(struct stack_builder *builder, node_id parent, frame_id frame,
                               node_id first_new)
{
    node_id known =
        parent < first_new ? stack_find_child(builder, parent, frame, first_new) : NO_NODE;
    return known != NO_NODE ? known : stack_new_child(builder, parent, frame);
}

node_id *builder_add_stacks(struct builder *builder, const struct batch_stack *stacks, size_t count)
{
    struct sorted_stack *sorted =
        stacks_sort(stacks, count, symbols_frame_count(builder_symbols(builder)));
    node_id *leaves = xmalloc(count, sizeof *leaves), first_new = builder_stacks(builder)->count;
    ARRAY(node_id) path = {0};
    array_push(&path, ROOT_NODE);
    struct batch_stack before = {0};
    for (size_t i = 0; i < count; i++) {
        struct batch_stack stack = sorted[i].stack,
                           ahead = sorted[MIN(i + PREFETCH_DISTANCE, count - 1)].stack;
        for (uint32_t at = 0; at < ahead.depth; at += FRAMES_IN_A_CACHE_LINE)
            __builtin_prefetch(ahead.frames + at);
        array_reserve(&path, (size_t)stack.depth + 1);
        for (uint32_t level = stacks_shared_depth(stack, before); level < stack.depth; level++)
            path.items[level + 1] = child_of(&builder->stacks, path.items[level],
                                             stack.frames[stack.depth - 1 - level], first_new);
        leaves[sorted[i].index] = path.items[stack.depth];
        before = stack;
    }
    array_free(&path);
    free(sorted);
    return leaves;
}

bool stack_batch_end_stack(struct stack_batch *batch)
{
    uint32_t depth = (uint32_t)(batch->frames.count - batch->ended);
    array_push(&batch->stacks, (struct batch_stack){.depth = depth});
    batch->ended = batch->frames.count;
    return batch->frames.count >= FRAMES_IN_A_BATCH;
}

node_id *stack_batch_flush(struct stack_batch *batch, struct builder *builder)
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

void stack_batch_free(struct stack_batch *batch)
{
    array_free(&batch->frames);
    array_free(&batch->stacks);
}
