/* The costs of a finished call graph in one metric. */
#pragma once

#include <math.h>

#include "model/call_graph/call_graph.h"

struct graph_costs {
    const int64_t *self;              /* by vertex */
    const int64_t *inclusive;         /* by call */
    const int64_t *totals, *entering; /* by vertex; NULL unless the file states them */
    bool per_node;
    bool has_negative_self, has_negative_call;
    int64_t grand_total;

    /* By vertex. Calls of a vertex to itself count the same work again, and are left out. */
    amount *own;      /* its self cost and that of its calls */
    amount *received; /* the cost of the calls to it */
};

struct graph_costs graph_costs_new(const struct call_graph *graph, metric_id metric);
void graph_costs_free(struct graph_costs *costs);

/* The cost of a vertex that no caller accounts for. */
static inline double graph_costs_entering(const struct graph_costs *costs, vertex_id vertex)
{
    return costs->entering ? (double)costs->entering[vertex]
                           : (double)(costs->own[vertex] - costs->received[vertex]);
}

/* The nearest value that can be stored. */
static inline int64_t nearest_stored(amount value)
{
    return fabsl(value) < (amount)INT64_MAX ? llrintl(value) : value < 0 ? -INT64_MAX : INT64_MAX;
}
