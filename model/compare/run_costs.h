/* The cost of a node or a function in each run, for a diff whose values are means over runs. */
#pragma once

#include "model/compare/welch.h"
#include "model/profile.h"

/* The self costs of one metric, by node and run. */
struct run_costs;

struct run_costs *run_costs_new(const struct profile *profile, metric_id metric);
void run_costs_free(struct run_costs *costs);

/* Each of these adds stored values to an array by run. Those of a side's runs sum to its mean. */
void run_costs_add_self(const struct run_costs *costs, node_id node, struct cost *by_run);
void run_costs_add_total(const struct run_costs *costs, node_id node, struct cost *by_run);
void run_costs_add_function(const struct run_costs *costs, function_id function,
                            struct cost *by_run);
void run_costs_add_functions(const struct run_costs *costs, const bool *functions,
                             struct cost *by_run);
void run_costs_add_whole(const struct run_costs *costs, struct cost *by_run);
void run_costs_add_edge(const struct run_costs *costs, struct graph_pair edge, struct cost *by_run);

/* The real value that a run had, given its stored part of the mean. OLD's is not yet scaled. */
amount run_amount(const struct profile *profile, metric_id metric, size_t run, int64_t stored);

/* The test of the self costs or the totals, with OLD's multiplied by `factor`. */
struct welch run_costs_compare(const struct run_costs *costs, const struct cost *by_run,
                               bool of_self, amount factor);
