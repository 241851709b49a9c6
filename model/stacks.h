/* Call stacks as a tree of frames, without values. Once built, it is read-only and may be shared.
 */
#pragma once

#include "model/symbols.h"

typedef uint32_t node_id;
enum { ROOT_NODE = 0 }; /* the empty stack */
#define NO_NODE UINT32_MAX

struct node {
    node_id parent;
    frame_id frame;
};

/* In pre-order, siblings in order of first appearance. The children of n are n + 1, ends[n + 1]
 * and so on, up to ends[n]. */
struct stacks {
    uint32_t count;
    struct node *nodes;
    node_id *ends;
    bool repeats_siblings; /* siblings may have one frame: single calls, or rows of a report */
    _Atomic unsigned *references;
};

struct stacks stacks_share(const struct stacks *stacks);
void stacks_release(struct stacks *stacks);

static inline bool stacks_node_is(const struct stacks *stacks, node_id node, struct node wanted)
{
    return stacks->nodes[node].parent == wanted.parent && stacks->nodes[node].frame == wanted.frame;
}

/* Whether a stack has more than so many frames. */
bool stacks_are_deeper_than(const struct stacks *stacks, size_t depth);

/* An array of so many times NO_NODE, for the caller to free. */
node_id *no_nodes(size_t count);

/* Replaces each node of a list but NO_NODE by its entry in `moves`, unless that is NULL. */
void nodes_renumber(node_id *nodes, size_t count, const node_id *moves);
