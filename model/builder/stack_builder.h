/* Growing a tree of stacks. Until it is finished, parents precede their children in any order. */
#pragma once

#include "model/base/limits.h"
#include "model/stacks.h"

struct stack_builder {
    struct stacks *stacks; /* borrowed */
    size_t capacity;
    struct hash_index children; /* all but the children that directly follow their parent */
    node_id indexed_until;      /* later nodes enter that index when it is next needed */
    frame_id highest_frame;     /* a later one is no node's yet, which saves looking */
    bool is_full;               /* a node was refused at LIMIT_NODES */
};

/* Makes `stacks` a root alone. Its owner releases it, finished or not. */
struct stack_builder stack_builder_start(struct stacks *stacks);

/* Puts the nodes in pre-order, and ends the builder. Returns each node's new id for the caller to
 * free, or NULL if none has moved. */
node_id *stack_builder_finish(struct stack_builder *builder);

/* Gives back the memory that only looking for children needs. */
void stack_builder_drop_index(struct stack_builder *builder);

/* Makes room for so many nodes in all. */
void stack_builder_reserve(struct stack_builder *builder, size_t count);

node_id stack_later_child(struct stack_builder *builder, node_id parent, frame_id frame);

/* The child of `parent` with this frame, added if it is new. */
static inline node_id stack_child(struct stack_builder *builder, node_id parent, frame_id frame)
{
    node_id next = parent + 1;
    if (next < builder->stacks->count &&
        stacks_node_is(builder->stacks, next, (struct node){parent, frame}))
        return next;
    return stack_later_child(builder, parent, frame);
}

/* A child that the caller knows to be new, which saves looking. */
static inline node_id stack_new_child(struct stack_builder *builder, node_id parent, frame_id frame)
{
    struct stacks *stacks = builder->stacks;
    if (stacks->count == LIMIT_NODES) {
        builder->is_full = true;
        return parent;
    }
    if (stacks->count == builder->capacity)
        stack_builder_reserve(builder, builder->capacity + 1);
    stacks->nodes[stacks->count] = (struct node){parent, frame};
    builder->highest_frame = MAX(builder->highest_frame, frame);
    return stacks->count++;
}

/* A new child even if a sibling has the same frame: one call, or one row, that only dedup merges.
 */
node_id stack_append(struct stack_builder *builder, node_id parent, frame_id frame);

/* The child with this frame among the nodes before `until`, or NO_NODE. */
node_id stack_find_child(struct stack_builder *builder, node_id parent, frame_id frame,
                         node_id until);
