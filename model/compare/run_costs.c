#include "model/compare/run_costs.h"

#include "model/select/trail.h"
#include "model/totals.h"

struct run_cost {
    node_id node;
    uint32_t run;
    int64_t self;
};

/* In order of the nodes, so that a subtree is a stretch of the list. */
struct run_costs {
    const struct profile *profile;
    metric_id metric;
    uint32_t *starts; /* by node, and one more */
    struct run_cost *list;
};

struct run_costs *run_costs_new(const struct profile *profile, metric_id metric)
{
    uint32_t *starts = xcalloc((size_t)profile->stacks.count + 2, sizeof *starts);
    uint32_t *latest =
        xcalloc(profile->stacks.count, sizeof *latest); /* its place in `found`, plus one */
    ARRAY(struct run_cost) found = {0};
    struct trail trail = trail_new(profile);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (struct sample_cursor at = trail_samples(&trail, side); cursor_next_sample(&at);) {
            node_id node = trail_node(&trail, at.sample, profile_metric(profile, metric));
            uint32_t run = (uint32_t)at.next_run - 1;
            if (node == NO_NODE)
                continue;
            if (!latest[node] || found.items[latest[node] - 1].run != run) {
                array_push(&found, (struct run_cost){node, run});
                latest[node] = (uint32_t)found.count;
                starts[node + 2]++;
            }
            found.items[latest[node] - 1].self +=
                profile_weigh(profile, run, metric, cursor_value(&at, metric));
        }
    }
    trail_free(&trail);
    free(latest);

    struct run_costs *costs = xmalloc(1, sizeof *costs);
    *costs = (struct run_costs){profile, metric, starts, xmalloc(found.count, sizeof *costs->list)};
    for (size_t i = 2; i <= profile->stacks.count; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < found.count; i++)
        costs->list[starts[found.items[i].node + 1]++] = found.items[i];
    array_free(&found);
    return costs;
}

void run_costs_free(struct run_costs *costs)
{
    if (!costs)
        return;
    free(costs->starts);
    free(costs->list);
    free(costs);
}

void run_costs_add_self(const struct run_costs *costs, node_id node, struct cost *by_run)
{
    for (uint32_t i = costs->starts[node]; i < costs->starts[node + 1]; i++)
        by_run[costs->list[i].run].self += costs->list[i].self;
}

void run_costs_add_total(const struct run_costs *costs, node_id node, struct cost *by_run)
{
    for (uint32_t i = costs->starts[node]; i < costs->starts[costs->profile->stacks.ends[node]];
         i++)
        by_run[costs->list[i].run].total += costs->list[i].self;
}

static int64_t in_graph(const struct run_costs *costs, size_t run, struct graph_pair pair)
{
    const struct graph *graph = costs->profile->recording->runs.items[run].graph;
    return graph ? profile_weigh(costs->profile, run, costs->metric,
                                 graph_pair_value(graph, pair, costs->metric))
                 : 0;
}

void run_costs_add_function(const struct run_costs *costs, function_id function,
                            struct cost *by_run)
{
    const struct profile *profile = costs->profile;
    frame_id frame = profile->symbols->functions.items[function].frame;
    for (size_t run = 0; profile->graph && run < profile->recording->runs.count; run++) {
        by_run[run].self = saturating_sum(
            by_run[run].self, in_graph(costs, run, (struct graph_pair){frame, NO_FRAME}));
        by_run[run].total = saturating_sum(
            by_run[run].total, in_graph(costs, run, (struct graph_pair){NO_FRAME, frame}));
    }
    if (profile->graph)
        return;
    if (function == NO_FUNCTION) {
        for (node_id node = 0; node < profile->stacks.count;
             node = node_is_call(profile, node) ? profile->stacks.ends[node] : node + 1)
            if (!node_is_call(profile, node))
                run_costs_add_self(costs, node, by_run);
        return;
    }
    struct node_range nodes = totals_function_nodes(profile, function);
    node_id counted_until = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        run_costs_add_self(costs, nodes.items[i], by_run);
        if (nodes.items[i] >= counted_until) {
            run_costs_add_total(costs, nodes.items[i], by_run);
            counted_until = profile->stacks.ends[nodes.items[i]];
        }
    }
}

void run_costs_add_functions(const struct run_costs *costs, const bool *functions,
                             struct cost *by_run)
{
    const struct profile *profile = costs->profile;
    for (function_id id = 0; profile->graph && id < profile->symbols->functions.count; id++)
        if (functions[id])
            run_costs_add_function(costs, id, by_run);
    node_id counted_until = 0;
    for (node_id node = 0; !profile->graph && node < profile->stacks.count; node++) {
        if (!functions[node_function(profile, node)])
            continue;
        run_costs_add_self(costs, node, by_run);
        if (node != ROOT_NODE && node >= counted_until) {
            run_costs_add_total(costs, node, by_run);
            counted_until = profile->stacks.ends[node];
        }
    }
}

void run_costs_add_whole(const struct run_costs *costs, struct cost *by_run)
{
    run_costs_add_total(costs, ROOT_NODE, by_run);
    for (size_t run = 0; run < costs->profile->recording->runs.count; run++)
        by_run[run].self = by_run[run].total;
}

void run_costs_add_edge(const struct run_costs *costs, struct graph_pair edge, struct cost *by_run)
{
    for (size_t run = 0; run < costs->profile->recording->runs.count; run++) {
        int64_t value = in_graph(costs, run, edge);
        by_run[run].total += value;
        by_run[run].self += profile_metric(costs->profile, costs->metric)->per_node ? value : 0;
    }
}

amount run_amount(const struct profile *profile, metric_id metric, size_t run, int64_t stored)
{
    return (amount)stored * profile->averaging->counts[profile->averaging->sides[run]] /
           profile_metric(profile, metric)->scale;
}

struct welch run_costs_compare(const struct run_costs *costs, const struct cost *by_run,
                               bool of_self, amount factor)
{
    const struct profile *profile = costs->profile;
    const struct averaging *averaging = profile->averaging;
    of_self |= profile_metric(profile, costs->metric)->per_node;
    double *values = xmalloc(profile->recording->runs.count, sizeof *values), *next = values;
    struct run_values sides[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        amount scale = side == SIDE_OLD ? factor : 1;
        sides[side] = (struct run_values){
            next, averaging->counts[side],
            (double)scale * averaging->quanta[(size_t)costs->metric * SIDE_COUNT + side]};
        for (size_t run = 0; run < profile->recording->runs.count; run++)
            if (averaging->sides[run] == side)
                *next++ =
                    (double)(scale * run_amount(profile, costs->metric, run,
                                                of_self ? by_run[run].self : by_run[run].total));
    }
    struct welch test = welch_compare(sides);
    free(values);
    return test;
}
