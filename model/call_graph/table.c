#include "model/call_graph/table.h"

#include "model/call_graph/costs.h"
#include "model/call_graph/cycles.h"

enum { PREFETCH_DISTANCE = 16 };

struct function_entries {
    uint32_t self, total;
    uint32_t variant_count; /* 0 if it has no vertex */
    enum total_source total_source;
    bool in_cycle;
};

struct table {
    const struct call_graph *graph;
    struct graph *exact;
    size_t frame_count;
    frame_id *functions;    /* by vertex: the frame of its function */
    size_t edge_count;      /* the first entries of the profile's table */
    uint32_t *edge_of_call; /* NO_KEY for a call that has no place there */
    vertex_id *outermost;   /* by frame of a variant: its vertex of the lowest level, or NO_KEY */
    struct function_entries *entries; /* by frame of a function */
    frame_id *leaders;                /* by frame: the same for all functions of a cycle */
    bool has_levels, has_variants;
};

struct function_sums {
    int64_t self;
    amount total;       /* at first that of the outermost level of each variant */
    amount cycle_total; /* of a leader: its members' self costs and the calls that leave them */
    amount stated_total;
};

static struct graph_pair edge_of(const struct table *table, call_id call)
{
    return (struct graph_pair){table->functions[call_caller(table->graph, call)],
                               table->functions[call_callee(table->graph, call)]};
}

static void find_functions(struct table *table)
{
    const struct call_graph *graph = table->graph;
    table->functions = xmalloc(graph->vertices.keys.count, sizeof *table->functions);
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++)
        table->functions[vertex] =
            frame_function(builder_symbols(graph->builder), vertex_frame(graph, vertex))->frame;
}

static void enter_calls(struct table *table)
{
    size_t count = table->graph->calls.keys.count;
    struct key_table *pairs = &table->exact->pairs;
    key_table_reserve(pairs, count + 2 * table->graph->vertices.keys.count);
    table->edge_of_call = xmalloc(count, sizeof *table->edge_of_call);
    for (call_id call = 0; call < count; call++) {
        struct graph_pair edge = edge_of(table, call);
        if (call + PREFETCH_DISTANCE < count) {
            struct graph_pair ahead = edge_of(table, call + PREFETCH_DISTANCE);
            key_table_prefetch(pairs, key_of_pair(ahead.caller, ahead.callee));
        }
        table->edge_of_call[call] = edge.caller == NO_FRAME || edge.callee == NO_FRAME
                                        ? NO_KEY
                                        : graph_entry(table->exact, edge.caller, edge.callee);
    }
    table->edge_count = graph_entry_count(table->exact);
    table->leaders = cycles_find_leaders(table->frame_count, pairs);
}

static void enter_functions(struct table *table)
{
    const struct call_graph *graph = table->graph;
    const uint64_t *keys = graph->vertices.keys.items;
    table->entries = xcalloc(table->frame_count, sizeof *table->entries);
    table->outermost = xmalloc(table->frame_count, sizeof *table->outermost);
    for (frame_id frame = 0; frame < table->frame_count; frame++)
        table->outermost[frame] = NO_KEY;
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++) {
        if (vertex + PREFETCH_DISTANCE < graph->vertices.keys.count) {
            frame_id ahead = table->functions[vertex + PREFETCH_DISTANCE];
            key_table_prefetch(&table->exact->pairs, key_of_pair(ahead, NO_FRAME));
            key_table_prefetch(&table->exact->pairs, key_of_pair(NO_FRAME, ahead));
        }
        frame_id frame = table->functions[vertex];
        vertex_id *outermost = &table->outermost[vertex_frame(graph, vertex)];
        struct function_entries *entries = &table->entries[frame];
        entries->variant_count += *outermost == NO_KEY;
        entries->total_source = MAX(entries->total_source, graph->total_sources.items[vertex]);
        if (entries->total_source == TOTAL_STATED && entries->variant_count > 1)
            entries->total_source = TOTAL_SUMMED;
        entries->self = graph_entry(table->exact, frame, NO_FRAME);
        entries->total = graph_entry(table->exact, NO_FRAME, frame);
        if (*outermost == NO_KEY || key_low(keys[vertex]) < key_low(keys[*outermost]))
            *outermost = vertex;
        table->has_levels |= key_low(keys[vertex]) > 0;
        table->has_variants |= entries->variant_count > 1;
    }
}

static bool is_outermost(const struct table *table, vertex_id vertex)
{
    return table->outermost[vertex_frame(table->graph, vertex)] == vertex;
}

static bool is_within_cycle(const struct table *table, struct graph_pair edge)
{
    return table->leaders[edge.caller] == table->leaders[edge.callee];
}

/* Levels say which call of a function lies within which. They do not for two that have become one.
 */
static void mark_cycles(const struct table *table)
{
    struct builder *builder = table->graph->builder;
    bool *bounds = table->exact->bounds.items;
    for (size_t i = 0; i < table->edge_count; i++) {
        struct graph_pair edge = graph_pair_at(table->exact, i);
        struct function_entries *callee = &table->entries[edge.callee];
        if (!is_within_cycle(table, edge))
            continue;
        callee->in_cycle = true;
        bool is_exact =
            table->has_levels && !builder_has_renamed(builder) && callee->variant_count == 1;
        bool is_stated = table->graph->has_exact_calls && callee->total_source == TOTAL_STATED &&
                         table->entries[edge.caller].total_source == TOTAL_STATED;
        bounds[i] = !is_stated && (edge.caller != edge.callee || !is_exact);
        bounds[callee->total] |=
            edge.caller != edge.callee && !is_exact && callee->total_source != TOTAL_STATED;
    }
}

/* The calls of a function to itself from deeper levels lie within those from its outermost. */
static bool is_nested(const struct table *table, call_id call)
{
    struct graph_pair edge = edge_of(table, call);
    return edge.caller == edge.callee && !is_outermost(table, call_caller(table->graph, call));
}

/* What one variant spent in another is in the totals of both. */
static void subtract_inner_variants(const struct table *table, const struct graph_costs *costs,
                                    struct function_sums *functions)
{
    const struct call_graph *graph = table->graph;
    for (call_id call = 0; call < graph->calls.keys.count; call++) {
        vertex_id caller = call_caller(graph, call), callee = call_callee(graph, call);
        frame_id frame = table->functions[callee];
        if (table->entries[frame].variant_count > 1 && frame == table->functions[caller] &&
            vertex_frame(graph, caller) != vertex_frame(graph, callee) &&
            is_outermost(table, callee))
            functions[frame].total -= (amount)costs->inclusive[call];
    }
}

static struct function_sums *sum_functions(const struct table *table,
                                           const struct graph_costs *costs, const amount *edges)
{
    struct function_sums *functions = xcalloc(table->frame_count, sizeof *functions);
    for (vertex_id vertex = 0; vertex < table->graph->vertices.keys.count; vertex++) {
        frame_id frame = table->functions[vertex];
        functions[frame].self += costs->self[vertex];
        functions[frame].total += is_outermost(table, vertex) ? costs->own[vertex] : 0;
        functions[frame].stated_total += costs->totals ? (amount)costs->totals[vertex] : 0;
        functions[table->leaders[frame]].cycle_total += (amount)costs->self[vertex];
    }
    for (size_t i = 0; i < table->edge_count; i++) {
        struct graph_pair edge = graph_pair_at(table->exact, i);
        if (!is_within_cycle(table, edge))
            functions[table->leaders[edge.caller]].cycle_total += edges[i];
    }
    if (table->has_variants)
        subtract_inner_variants(table, costs, functions);
    return functions;
}

/* The outermost level holds all deeper ones. Where the file does not tell levels apart, each turn
 * of a cycle counts the same work again, and the total is held to what can be true. */
static amount derived_total(const struct table *table, const struct graph_costs *costs,
                            const struct function_sums *functions, frame_id frame)
{
    amount total = functions[frame].total;
    if (costs->has_negative_call)
        return total;
    if (!costs->has_negative_self)
        total = MIN(total, functions[table->leaders[frame]].cycle_total);
    if (!costs->has_negative_self || table->entries[frame].in_cycle)
        total = MIN(total, (amount)costs->grand_total);
    return MAX(total, (amount)functions[frame].self);
}

/* Stated totals that were added up overlap only where one of them can lie within another. */
static amount total_of(const struct table *table, const struct graph_costs *costs,
                       const struct function_sums *functions, frame_id frame)
{
    const struct function_sums *function = &functions[frame];
    if (!costs->totals || table->entries[frame].total_source == TOTAL_DERIVED)
        return derived_total(table, costs, functions, frame);
    amount total = MAX(function->stated_total, (amount)function->self);
    if (table->entries[frame].total_source == TOTAL_STATED || !table->entries[frame].in_cycle)
        return total;
    amount derived = derived_total(table, costs, functions, frame);
    return MIN(total, derived);
}

static void tabulate_metric(const struct table *table, metric_id metric)
{
    struct graph *exact = table->exact;
    struct graph_costs costs = graph_costs_new(table->graph, metric);
    amount *edges = xcalloc(table->edge_count, sizeof *edges);
    for (call_id call = 0; call < table->graph->calls.keys.count; call++)
        if (table->edge_of_call[call] != NO_KEY && (costs.per_node || !is_nested(table, call)))
            edges[table->edge_of_call[call]] += (amount)costs.inclusive[call];
    struct function_sums *functions = sum_functions(table, &costs, edges);
    int64_t *totals = xmalloc(table->frame_count, sizeof *totals);

    for (frame_id frame = 0; frame < table->frame_count; frame++) {
        if (!table->entries[frame].variant_count)
            continue;
        int64_t self = functions[frame].self;
        totals[frame] =
            costs.per_node ? self : nearest_stored(total_of(table, &costs, functions, frame));
        graph_add(exact, table->entries[frame].self, metric, SIDE_NEW, self);
        if (frame != NO_FRAME)
            graph_add(exact, table->entries[frame].total, metric, SIDE_NEW, totals[frame]);
    }
    for (size_t i = 0; i < table->edge_count; i++) {
        struct graph_pair edge = graph_pair_at(table->exact, i);
        int64_t cost = nearest_stored(edges[i]);
        if (is_within_cycle(table, edge) && !costs.has_negative_call)
            cost = MIN(cost, totals[edge.callee]);
        graph_add(exact, (uint32_t)i, metric, SIDE_NEW, cost);
    }
    free(totals);
    free(functions);
    free(edges);
    graph_costs_free(&costs);
}

void call_graph_tabulate(const struct call_graph *graph)
{
    struct table table = {graph, builder_graph(graph->builder),
                          symbols_frame_count(builder_symbols(graph->builder))};
    find_functions(&table);
    enter_calls(&table);
    enter_functions(&table);
    mark_cycles(&table);
    for (metric_id metric = 0; metric < builder_metrics(graph->builder)->count; metric++)
        tabulate_metric(&table, metric);
    free(table.functions);
    free(table.leaders);
    free(table.entries);
    free(table.outermost);
    free(table.edge_of_call);
}
