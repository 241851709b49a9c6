/* Rows are functions. */
#include "model/graph.h"
#include "model/totals.h"
#include "model/view/method.h"

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    return totals_by_function(view->profile, metric, side)[source->index];
}

static bool *functions_present(const struct view *view)
{
    const struct profile *profile = view->profile;
    bool *present = xcalloc(profile->symbols->functions.count, sizeof *present);
    for (node_id node = 1; node < profile->node_count && !profile->has_graph; node++)
        present[node_function(profile, node)] = node_is_call(profile, node);
    for (size_t entry = 0; entry < graph_entry_count(profile) && profile->has_graph; entry++)
        present[frame_function_id(profile->symbols, graph_pair_at(profile, entry).caller)] = true;
    present[NO_FUNCTION] = false;
    for (enum side side = 0; side < profile->side_count; side++)
        present[NO_FUNCTION] |=
            totals_by_function(profile, view->options.metric, side)[NO_FUNCTION].self != 0;
    return present;
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    (void)row;
    const struct symbols *symbols = view->profile->symbols;
    bool *present = functions_present(view);
    for (function_id id = 0; id < symbols->functions.count; id++)
        if (present[id])
            array_push(&listing->sources,
                       (struct row_source){symbols->functions.items[id].frame, id, NULL});
    free(present);
}

static bool has_children(const struct view *view, const struct row *row)
{
    (void)view;
    (void)row;
    return false;
}

const struct view_method method_flat = {
    .list = list,
    .has_children = has_children,
    .measure = measure,
    .leads_to = source_is_found,
};
