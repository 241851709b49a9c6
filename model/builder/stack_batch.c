#include "model/builder/stack_batch.h"

enum { PREFETCH_DISTANCE = 16 };

/* A stack, less the outer frames that have been placed. */
struct entry {
    const frame_id *frames;
    uint32_t depth;
    uint32_t stack;
};

/* Neighbouring entries whose stacks all go from one node through one frame. */
struct branch {
    node_id parent;
    frame_id frame;
    uint32_t start, count;
};

struct batch {
    struct builder *builder;
    node_id *leaves;
    struct entry *entries, *spare;
    uint32_t *entry_branches; /* by entry of the range being split */
    uint32_t *frame_branches; /* by frame: one more than its place in `found`, or 0 */
    ARRAY(struct branch) found, pending;
};

static uint32_t count_into_branch(struct batch *batch, node_id parent, frame_id frame)
{
    uint32_t *place = &batch->frame_branches[frame];
    if (!*place) {
        array_push(&batch->found, (struct branch){parent, frame});
        *place = (uint32_t)batch->found.count;
    }
    batch->found.items[*place - 1].count++;
    return *place - 1;
}

/* Takes the next frame off each stack. Those that go on are moved to `spare`, and counted. */
static uint32_t find_branches(struct batch *batch, node_id node, const struct entry *entries,
                              uint32_t count)
{
    uint32_t kept = 0;
    batch->found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            const struct entry *ahead = &entries[i + PREFETCH_DISTANCE];
            __builtin_prefetch(ahead->frames + ahead->depth - (ahead->depth > 0));
        }
        struct entry entry = entries[i];
        if (!entry.depth) {
            batch->leaves[entry.stack] = node;
            continue;
        }
        batch->entry_branches[kept] = count_into_branch(batch, node, entry.frames[--entry.depth]);
        batch->spare[kept++] = entry;
    }
    return kept;
}

/* A stable sort by the next frame, which keeps siblings in order of first appearance. */
static void split(struct batch *batch, node_id node, uint32_t start, uint32_t count)
{
    uint32_t kept = find_branches(batch, node, batch->entries + start, count);
    if (!batch->found.count)
        return;
    uint32_t end = start + kept;
    for (size_t i = batch->found.count; i--;) {
        struct branch *branch = &batch->found.items[i];
        batch->frame_branches[branch->frame] = 0;
        branch->start = end -= branch->count;
        array_push(&batch->pending, *branch);
    }
    for (uint32_t i = 0; i < kept; i++)
        batch->entries[batch->found.items[batch->entry_branches[i]].start++] = batch->spare[i];
}

static void walk_alone(struct batch *batch, node_id node, struct entry entry)
{
    while (entry.depth)
        node = builder_child(batch->builder, node, entry.frames[--entry.depth]);
    batch->leaves[entry.stack] = node;
}

node_id *builder_add_stacks(struct builder *builder, const struct batch_stack *stacks, size_t count)
{
    struct batch batch = {
        .builder = builder,
        .leaves = xmalloc(count, sizeof *batch.leaves),
        .entries = xmalloc(count, sizeof *batch.entries),
        .spare = xmalloc(count, sizeof *batch.spare),
        .entry_branches = xmalloc(count, sizeof *batch.entry_branches),
        .frame_branches =
            xcalloc(symbols_frame_count(builder_symbols(builder)), sizeof *batch.frame_branches),
    };
    for (uint32_t i = 0; i < count; i++)
        batch.entries[i] = (struct entry){stacks[i].frames, stacks[i].depth, i};
    split(&batch, ROOT_NODE, 0, (uint32_t)count);
    while (batch.pending.count) {
        struct branch branch = batch.pending.items[--batch.pending.count];
        node_id node = builder_child(builder, branch.parent, branch.frame);
        if (branch.count == 1)
            walk_alone(&batch, node, batch.entries[branch.start]);
        else
            split(&batch, node, branch.start, branch.count);
    }
    array_free(&batch.pending);
    array_free(&batch.found);
    free(batch.frame_branches);
    free(batch.entry_branches);
    free(batch.spare);
    free(batch.entries);
    return batch.leaves;
}
