/* Rows are the nodes of the tree. */
#include "model/totals.h"
#include "model/view/method.h"

static bool has_cost_without_frame(const struct view *view)
{
    for (enum side side = 0; side < view->profile->side_count; side++)
        if (profile_self(view->profile, view->options.metric, side)[ROOT_NODE])
            return true;
    return false;
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    const struct profile *profile = view->profile;
    node_id parent = row->source.index;
    for (node_id node = parent + 1; node < profile->stacks.ends[parent];
         node = profile->stacks.ends[node])
        array_push(&listing->sources,
                   (struct row_source){profile->stacks.nodes[node].frame, node, NULL});
    if (row->kind == ROW_ROOT && has_cost_without_frame(view))
        array_push(&listing->sources, (struct row_source){NO_FRAME, ROOT_NODE, NULL});
}

static bool has_children(const struct view *view, const struct row *row)
{
    return view->profile->stacks.ends[row->source.index] > row->source.index + 1;
}

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    int64_t self = profile_self(view->profile, metric, side)[source->index];
    if (source->index == ROOT_NODE || profile_metric(view->profile, metric)->per_node)
        return (struct cost){self, self};
    return (struct cost){self, totals_by_node(view->profile, metric, side)[source->index]};
}

static void measure_runs(const struct view *view, const struct row_source *source,
                         const struct run_costs *costs, struct cost *by_run)
{
    (void)view;
    run_costs_add_self(costs, source->index, by_run);
    run_costs_add_total(costs, source->index, by_run);
}

static bool leads_to(const struct view *view, const struct row_source *source,
                     const struct search *search)
{
    (void)view;
    return source->index != ROOT_NODE && (search->marks[source->index] & MARK_AT_OR_BELOW);
}

#define OF_NODES                                                                                   \
    .rows_are_nodes = true, .list = list, .has_children = has_children, .measure = measure,        \
    .measure_runs = measure_runs, .leads_to = leads_to

const struct view_method method_top_down = {OF_NODES};
const struct view_method method_flame = {OF_NODES, .needs_sums = true, .is_flame = true};
