#include "model/stacks.h"

struct stacks stacks_share(const struct stacks *stacks)
{
    ++*stacks->references;
    return *stacks;
}

void stacks_release(struct stacks *stacks)
{
    if (--*stacks->references)
        return;
    free(stacks->nodes);
    free(stacks->ends);
    free((void *)stacks->references);
}

/* Only a subtree with more nodes than levels are left can be too deep, so few are entered. */
bool stacks_are_deeper_than(const struct stacks *stacks, size_t depth)
{
    ARRAY(node_id) open_ends = {0};
    for (node_id node = 1; node < stacks->count && open_ends.count <= depth;) {
        while (open_ends.count && array_last(&open_ends) <= node)
            open_ends.count--;
        if (open_ends.count + (stacks->ends[node] - node) <= depth)
            node = stacks->ends[node];
        else
            array_push(&open_ends, stacks->ends[node++]);
    }
    bool are_deeper = open_ends.count > depth;
    array_free(&open_ends);
    return are_deeper;
}

node_id *no_nodes(size_t count)
{
    return memset(xmalloc(count, sizeof(node_id)), 0xff, count * sizeof(node_id));
}

void nodes_renumber(node_id *nodes, size_t count, const node_id *moves)
{
    for (size_t i = 0; moves && i < count; i++)
        if (nodes[i] != NO_NODE)
            nodes[i] = moves[nodes[i]];
}
