/* The exact table (model/graph.h) of a call graph: its levels of recursion folded into functions.
 */
#pragma once

#include "model/call_graph/call_graph.h"

void call_graph_tabulate(const struct call_graph *graph);
