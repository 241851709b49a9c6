#include "model/compare/moved_cost.h"

#include "model/base/number.h"
#include "model/totals.h"

static void add_callee_cost(struct moved_cost *moved, int64_t *by_callee, function_id callee,
                            int64_t cost)
{
    moved->old_self = saturating_sum(moved->old_self, cost);
    by_callee[callee] = saturating_sum(by_callee[callee], cost);
    if (by_callee[callee] > by_callee[moved->largest])
        moved->largest = callee;
}

/* A graph does not say which part of a callee's self cost was spent for one caller, so it is shared
 * out. */
static void find_in_graph(const struct profile *diff, metric_id metric, function_id function,
                          struct moved_cost *moved, int64_t *by_callee)
{
    const struct cost *old = totals_by_function(diff, metric, SIDE_OLD);
    for (size_t entry = 0; entry < graph_entry_count(diff->graph); entry++) {
        struct graph_pair edge = graph_pair_at(diff->graph, entry);
        function_id callee = frame_function_id(diff->symbols, edge.callee);
        int64_t spent = MIN(graph_value(diff->graph, entry, metric, SIDE_OLD), old[callee].total);
        if (frame_function_id(diff->symbols, edge.caller) == function && callee != NO_FUNCTION &&
            callee != function && spent > 0 && old[callee].self > 0 &&
            !graph_value(diff->graph, entry, metric, SIDE_NEW))
            add_callee_cost(moved, by_callee, callee,
                            scale_down(old[callee].self, spent, old[callee].total));
    }
}

/* What a vanished callee called has moved too, unless the function now calls it. */
static void find_in_tree(const struct profile *diff, metric_id metric, function_id function,
                         struct moved_cost *moved, int64_t *by_callee)
{
    const node_id *ends = diff->stacks.ends;
    const int64_t *new_totals = totals_by_node(diff, metric, SIDE_NEW),
                  *old_self = profile_self(diff, metric, SIDE_OLD);
    struct node_range own = totals_function_nodes(diff, function);
    bool *stays = xcalloc(diff->symbols->functions.count, sizeof *stays);
    stays[function] = true;
    for (size_t i = 0; i < own.count; i++)
        for (node_id child = own.items[i] + 1; child < ends[own.items[i]]; child = ends[child])
            stays[node_function(diff, child)] |= new_totals[child] != 0;
    for (size_t i = 0; i < own.count; i++) {
        for (node_id node = own.items[i] + 1; node < ends[own.items[i]];
             node = stays[node_function(diff, node)] ? ends[node] : node + 1) {
            if (stays[node_function(diff, node)] || old_self[node] <= 0)
                continue;
            add_callee_cost(moved, by_callee, node_function(diff, node), old_self[node]);
            array_push(&moved->nodes, node);
        }
    }
    free(stays);
}

struct moved_cost moved_cost_find(const struct profile *diff, metric_id metric,
                                  function_id function)
{
    struct moved_cost moved = {0};
    if (function == NO_FUNCTION || profile_metric(diff, metric)->per_node)
        return moved;
    int64_t *by_callee = xcalloc(diff->symbols->functions.count, sizeof *by_callee);
    (diff->graph ? find_in_graph : find_in_tree)(diff, metric, function, &moved, by_callee);
    free(by_callee);
    return moved;
}
