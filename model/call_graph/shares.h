/* How the cost of each vertex is shared among the paths that reach it, in one metric. */
#pragma once

#include "model/call_graph/costs.h"
#include "model/call_graph/paths.h"

struct share {
    double part;   /* of its vertex: those of all paths to a vertex add up to 1 */
    double self;   /* the path's self cost */
    double folded; /* the cost of the branches that it did not follow */
};

/* By path, for the caller to free. Counts of calls follow the parts that `guide` gives. */
struct share *shares_new(const struct call_graph *graph, const struct paths *paths,
                         const struct graph_costs *costs, const struct graph_costs *guide);
