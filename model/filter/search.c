#include "model/filter/search.h"

struct search *search_new(const struct profile *profile, bool *functions)
{
    uint8_t *marks = xcalloc(profile->stacks.count, sizeof *marks);
    size_t matching_nodes = 0;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        bool matches = functions[node_function(profile, node)];
        matching_nodes += matches;
        marks[node] = matches ? MARK_AT_OR_BELOW | MARK_AT_OR_ABOVE
                              : marks[profile->stacks.nodes[node].parent] & MARK_AT_OR_ABOVE;
    }
    for (node_id node = profile->stacks.count - 1; node != ROOT_NODE; node--)
        marks[profile->stacks.nodes[node].parent] |= marks[node] & MARK_AT_OR_BELOW;

    struct search *search = xmalloc(1, sizeof *search);
    search->functions = functions;
    search->marks = marks;
    search->matching_nodes = matching_nodes;
    return search;
}

void search_free(struct search *search)
{
    if (!search)
        return;
    free(search->functions);
    free(search->marks);
    free(search);
}
