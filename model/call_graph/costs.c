#include "model/call_graph/costs.h"

struct graph_costs graph_costs_new(const struct call_graph *graph, metric_id metric)
{
    size_t vertex_count = graph->vertices.keys.count;
    struct graph_costs costs = {
        .self = graph->self[metric].sums.items,
        .inclusive = graph->inclusive[metric].sums.items,
        .totals = graph->totals[metric].sums.items,
        .entering = graph->entering[metric].sums.items,
        .per_node = builder_metrics(graph->builder)->items[metric].per_node,
        .own = xcalloc(vertex_count, sizeof *costs.own),
        .received = xcalloc(vertex_count, sizeof *costs.received),
    };
    for (vertex_id vertex = 0; vertex < vertex_count; vertex++) {
        costs.own[vertex] = (amount)costs.self[vertex];
        costs.grand_total += costs.self[vertex];
        costs.has_negative_self |= costs.self[vertex] < 0;
    }
    for (call_id call = 0; call < graph->calls.keys.count; call++) {
        vertex_id caller = call_caller(graph, call), callee = call_callee(graph, call);
        amount cost = (amount)costs.inclusive[call];
        costs.has_negative_call |= cost < 0;
        if (caller != callee)
            costs.received[callee] += cost;
        /* A count of calls is already part of its callee's self, and is none of its caller's. */
        if (costs.per_node && caller == callee)
            costs.own[caller] -= cost;
        else if (!costs.per_node && caller != callee)
            costs.own[caller] += cost;
    }
    return costs;
}

void graph_costs_free(struct graph_costs *costs)
{
    free(costs->own);
    free(costs->received);
}
