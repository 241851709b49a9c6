#include "model/builder/preorder.h"

#include "model/base/limits.h"

static uint32_t *subtree_sizes(const struct profile *profile)
{
    uint32_t *sizes = xcalloc(profile->node_count, sizeof *sizes);
    for (node_id node = profile->node_count - 1; node != ROOT_NODE; node--)
        sizes[profile->nodes[node].parent] += ++sizes[node];
    sizes[ROOT_NODE]++;
    return sizes;
}

/* If the nodes are in pre-order already, turns the sizes into ends and returns true. They are if
 * every subtree, laid out from its root on, stays within that of its parent. */
static bool end_in_place(const struct profile *profile, uint32_t *sizes)
{
    for (node_id node = 1; node < profile->node_count; node++) {
        node_id parent = profile->nodes[node].parent;
        if (node + sizes[node] > parent + sizes[parent])
            return false;
    }
    for (node_id node = 0; node < profile->node_count; node++)
        sizes[node] += node;
    return true;
}

static void move_values(int64_t **values, const node_id *places, uint32_t count)
{
    int64_t *moved = xcalloc(count, sizeof *moved);
    for (node_id node = 0; node < count; node++)
        if ((*values)[node])
            moved[places[node]] = (*values)[node];
    free(*values);
    *values = moved;
}

/* Consumes the sizes: each becomes the next free place below its node, and so at last its end. */
static node_id *assign_places(const struct profile *profile, uint32_t *sizes)
{
    node_id *places = xmalloc(profile->node_count, sizeof *places);
    places[ROOT_NODE] = ROOT_NODE;
    sizes[ROOT_NODE] = 1;
    for (node_id node = 1; node < profile->node_count; node++) {
        uint32_t *next_free = &sizes[profile->nodes[node].parent];
        places[node] = *next_free;
        *next_free += sizes[node];
        sizes[node] = places[node] + 1;
    }
    return places;
}

static void rearrange(struct profile *profile, uint32_t *sizes)
{
    uint32_t count = profile->node_count;
    node_id *places = assign_places(profile, sizes);
    struct node *nodes = xmalloc(count, sizeof *nodes);
    profile->ends = xmalloc(count, sizeof *profile->ends);
    for (node_id node = 0; node < count; node++) {
        struct node old = profile->nodes[node];
        nodes[places[node]] = (struct node){places[old.parent], old.frame};
        profile->ends[places[node]] = sizes[node];
    }
    free(sizes);
    free(profile->nodes);
    profile->nodes = nodes;

    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        for (enum side side = 0; side < profile->side_count; side++)
            move_values(&profile_column(profile, metric, side)->self, places, count);
    for (size_t i = 0; i < profile->details.list.count; i++)
        profile->details.list.items[i].owner = places[profile->details.list.items[i].owner];
    free(places);
}

/* Only a subtree with more nodes than levels are left can be too deep, so few are entered. */
static bool is_too_deep(const struct profile *profile)
{
    ARRAY(node_id) open_ends = {0};
    bool too_deep = false;
    for (node_id node = 1; node < profile->node_count && !too_deep;) {
        while (open_ends.count && array_last(&open_ends) <= node)
            open_ends.count--;
        if (open_ends.count + (profile->ends[node] - node) <= LIMIT_STACK_DEPTH) {
            node = profile->ends[node];
            continue;
        }
        if (node_is_call(profile, node))
            array_push(&open_ends, profile->ends[node]);
        too_deep = open_ends.count > LIMIT_STACK_DEPTH;
        node++;
    }
    array_free(&open_ends);
    return too_deep;
}

bool preorder_arrange(struct profile *profile, struct error *error)
{
    uint32_t *sizes = subtree_sizes(profile);
    if (end_in_place(profile, sizes))
        profile->ends = sizes;
    else
        rearrange(profile, sizes);
    if (is_too_deep(profile))
        return error_set(error, "a stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
    return true;
}
