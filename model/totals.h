/* Sums over a profile. Each is worked out on first use and kept in the profile's `totals`, which
 * only one thread may use at a time. */
#pragma once

#include "model/profile.h"

struct totals *totals_new(size_t metric_count);
void totals_free(struct totals *totals);

/* By node: the total of its subtree. For a per-node metric, the largest magnitude in it. */
const int64_t *totals_by_node(const struct profile *profile, metric_id metric, enum side side);

/* By function: its self cost, and the cost of the stacks that hold it, each counted once.
 * NO_FUNCTION has the cost with no frame. For a call graph these are the exact figures. */
const struct cost *totals_by_function(const struct profile *profile, metric_id metric,
                                      enum side side);

/* By function, for the caller to free: whether the tree or the graph has it. NO_FUNCTION counts if
 * this metric has cost with no frame. */
bool *totals_functions_present(const struct profile *profile, metric_id metric);

/* The cost of the stacks that hold any of these functions, each counted once, or with `of_self`
 * that end in one. In a call graph, functions that reach each other make it an upper bound. */
int64_t totals_of_functions(const struct profile *profile, const bool *functions, metric_id metric,
                            enum side side, bool of_self);

/* The grand total less what idle functions have of it. Takes an unfiltered profile. */
int64_t totals_busy(const struct profile *profile, metric_id metric, enum side side);

/* What is left of the grand total after filters. */
int64_t totals_sum(const struct profile *profile, metric_id metric, enum side side);

struct node_range {
    const node_id *items;
    size_t count;
};

/* The nodes of a function, in pre-order. */
struct node_range totals_function_nodes(const struct profile *profile, function_id function);

/* The notes of all the nodes of a function, merged. */
struct detail_range totals_function_details(const struct profile *profile, function_id function);
