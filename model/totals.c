#include "model/totals.h"

#include "model/base/number.h"

struct column_totals {
    int64_t *subtrees;
    struct cost *functions;
};

struct totals {
    struct details function_details;
    node_id *function_nodes; /* first, by function, where in this array its nodes start */
    size_t column_count;
    struct column_totals columns[];
};

struct totals *totals_new(size_t metric_count)
{
    struct totals *totals =
        xcalloc(1, sizeof *totals + metric_count * SIDE_COUNT * sizeof *totals->columns);
    totals->column_count = metric_count * SIDE_COUNT;
    return totals;
}

void totals_free(struct totals *totals)
{
    for (size_t i = 0; i < totals->column_count; i++) {
        free(totals->columns[i].subtrees);
        free(totals->columns[i].functions);
    }
    details_free(&totals->function_details);
    free(totals->function_nodes);
    free(totals);
}

static struct column_totals *totals_of(const struct profile *profile, metric_id metric,
                                       enum side side)
{
    return &profile->totals->columns[(size_t)metric * SIDE_COUNT + side];
}

const int64_t *totals_by_node(const struct profile *profile, metric_id metric, enum side side)
{
    struct column_totals *column = totals_of(profile, metric, side);
    if (column->subtrees)
        return column->subtrees;
    int64_t *totals =
        xcopy(profile_self(profile, metric, side), profile->stacks.count, sizeof *totals);
    bool per_node = profile_metric(profile, metric)->per_node;
    for (node_id node = profile->stacks.count - 1; node != ROOT_NODE; node--) {
        int64_t *above = &totals[profile->stacks.nodes[node].parent];
        if (!per_node)
            *above += totals[node];
        else if (magnitude(totals[node]) > magnitude(*above))
            *above = totals[node];
    }
    return column->subtrees = totals;
}

static void read_graph(const struct profile *profile, metric_id metric, enum side side,
                       struct cost *costs)
{
    for (size_t entry = 0; entry < graph_entry_count(profile->graph); entry++) {
        struct graph_pair pair = graph_pair_at(profile->graph, entry);
        if (pair.callee == NO_FRAME)
            costs[frame_function_id(profile->symbols, pair.caller)].self =
                graph_value(profile->graph, entry, metric, side);
        else if (pair.caller == NO_FRAME)
            costs[frame_function_id(profile->symbols, pair.callee)].total =
                graph_value(profile->graph, entry, metric, side);
    }
}

/* A node counts towards its function's total unless it lies below another of that function. */
static void sum_tree(const struct profile *profile, const int64_t *self, const int64_t *totals,
                     struct cost *costs)
{
    node_id *counted_until = xcalloc(profile->symbols->functions.count, sizeof *counted_until);
    for (node_id node = 0; node < profile->stacks.count; node++) {
        function_id function =
            node_is_call(profile, node) ? node_function(profile, node) : NO_FUNCTION;
        costs[function].self += self[node];
        if (node >= counted_until[function]) {
            costs[function].total += totals[node];
            counted_until[function] = profile->stacks.ends[node];
        }
    }
    free(counted_until);
}

const struct cost *totals_by_function(const struct profile *profile, metric_id metric,
                                      enum side side)
{
    struct column_totals *column = totals_of(profile, metric, side);
    if (column->functions)
        return column->functions;
    size_t count = profile->symbols->functions.count;
    struct cost *costs = xcalloc(count, sizeof *costs);
    bool per_node = profile_metric(profile, metric)->per_node;
    if (profile->graph)
        read_graph(profile, metric, side, costs);
    else
        sum_tree(profile, profile_self(profile, metric, side),
                 per_node ? profile_self(profile, metric, side)
                          : totals_by_node(profile, metric, side),
                 costs);
    for (function_id function = 0; function < (per_node ? count : NO_FUNCTION + 1); function++)
        costs[function].total = costs[function].self;
    return column->functions = costs;
}

bool *totals_functions_present(const struct profile *profile, metric_id metric)
{
    bool *present = xcalloc(profile->symbols->functions.count, sizeof *present);
    for (node_id node = 1; node < profile->stacks.count && !profile->graph; node++)
        present[node_function(profile, node)] = node_is_call(profile, node);
    for (size_t entry = 0; profile->graph && entry < graph_entry_count(profile->graph); entry++)
        present[frame_function_id(profile->symbols, graph_pair_at(profile->graph, entry).caller)] =
            true;
    present[NO_FUNCTION] = false;
    for (enum side side = 0; side < profile->side_count; side++)
        present[NO_FUNCTION] |= totals_by_function(profile, metric, side)[NO_FUNCTION].self != 0;
    return present;
}

static int64_t total_in_graph(const struct profile *profile, const bool *functions,
                              metric_id metric, enum side side)
{
    const struct cost *costs = totals_by_function(profile, metric, side);
    int64_t with_calls = 0, of_each = 0;
    for (function_id id = 0; id < profile->symbols->functions.count; id++) {
        with_calls = saturating_sum(with_calls, functions[id] ? costs[id].self : 0);
        of_each = saturating_sum(of_each, functions[id] ? costs[id].total : 0);
    }
    for (size_t entry = 0; entry < graph_entry_count(profile->graph); entry++) {
        struct graph_pair pair = graph_pair_at(profile->graph, entry);
        if (pair.caller != NO_FRAME && pair.callee != NO_FRAME &&
            functions[frame_function_id(profile->symbols, pair.caller)] &&
            !functions[frame_function_id(profile->symbols, pair.callee)])
            with_calls =
                saturating_sum(with_calls, graph_value(profile->graph, entry, metric, side));
    }
    return MIN(with_calls, of_each);
}

int64_t totals_of_functions(const struct profile *profile, const bool *functions, metric_id metric,
                            enum side side, bool of_self)
{
    int64_t sum = 0;
    if (of_self || profile_metric(profile, metric)->per_node) {
        const struct cost *costs = totals_by_function(profile, metric, side);
        for (function_id id = 0; id < profile->symbols->functions.count; id++)
            sum = saturating_sum(sum, functions[id] ? costs[id].self : 0);
        return sum;
    }
    if (profile->graph)
        return total_in_graph(profile, functions, metric, side);
    const int64_t *totals = totals_by_node(profile, metric, side);
    for (node_id node = 1; node < profile->stacks.count;) {
        bool is_one = functions[node_function(profile, node)];
        sum += is_one ? totals[node] : 0;
        node = is_one ? profile->stacks.ends[node] : node + 1;
    }
    return sum;
}

int64_t totals_busy(const struct profile *profile, metric_id metric, enum side side)
{
    int64_t busy = profile_metric(profile, metric)->grand_total[side];
    for (function_id id = 0; id < profile->symbols->functions.count; id++)
        if (profile->symbols->functions.items[id].flags & FUNCTION_IDLE)
            busy -= totals_by_function(profile, metric, side)[id].total;
    return busy;
}

int64_t totals_sum(const struct profile *profile, metric_id metric, enum side side)
{
    if (!profile_metric(profile, metric)->per_node)
        return totals_by_node(profile, metric, side)[ROOT_NODE];
    const int64_t *self = profile_self(profile, metric, side);
    int64_t sum = 0;
    for (node_id node = 0; node < profile->stacks.count; node++)
        sum += self[node];
    return sum;
}

static node_id *index_nodes(const struct profile *profile)
{
    size_t function_count = profile->symbols->functions.count;
    node_id *index = xcalloc(function_count + 1 + profile->stacks.count, sizeof *index);
    for (node_id node = 0; node < profile->stacks.count; node++)
        index[node_function(profile, node)]++;
    index[0] += (node_id)function_count + 1;
    for (function_id function = 1; function <= function_count; function++)
        index[function] += index[function - 1];
    for (node_id node = profile->stacks.count; node--;)
        index[--index[node_function(profile, node)]] = node;
    return index;
}

struct node_range totals_function_nodes(const struct profile *profile, function_id function)
{
    if (!profile->totals->function_nodes)
        profile->totals->function_nodes = index_nodes(profile);
    const node_id *index = profile->totals->function_nodes;
    return (struct node_range){index + index[function], index[function + 1] - index[function]};
}

struct detail_range totals_function_details(const struct profile *profile, function_id function)
{
    struct details *merged = &profile->totals->function_details;
    if (!merged->list.items) {
        for (size_t i = 0; i < profile->details.list.count; i++) {
            const struct detail *detail = &profile->details.list.items[i];
            if (node_is_call(profile, detail->owner))
                details_add(merged, node_function(profile, detail->owner), detail);
        }
        details_seal(merged);
    }
    return details_of(merged, function);
}
