/* The estimated tree of a call graph, in whole numbers that add up exactly. */
#pragma once

#include "model/call_graph/paths.h"

/* The leaf that keeps the cost of the calls which the budget left out. */
#define FOLDED_CALLS_NAME "[smaller calls]"

void call_graph_estimate_tree(const struct call_graph *graph, const struct paths *paths);
