#include "model/select/trail.h"

/* One step back: from a map of a profile's nodes to one of its source's. Frees the first. */
static node_id *extend(node_id *later, const node_id *step, size_t count)
{
    node_id *map = xcopy(step, count, sizeof *map);
    nodes_renumber(map, count, later);
    free(later);
    return map;
}

struct trail trail_new(const struct profile *profile)
{
    struct placement nodes = {0};
    for (; profile->source; profile = profile->source) {
        size_t count = profile->source->stacks.count;
        nodes.cost_to = extend(nodes.cost_to, profile->placement.cost_to, count);
        nodes.node_to = extend(nodes.node_to, profile->placement.node_to, count);
    }
    return (struct trail){profile, nodes};
}

void trail_free(struct trail *trail)
{
    free(trail->nodes.cost_to);
    free(trail->nodes.node_to);
}
