#include "model/call_graph/table.h"

#include "model/call_graph/costs.h"
#include "model/call_graph/cycles.h"

struct table {
    const struct call_graph *graph;
    size_t frame_count;
    struct key_table edges; /* (caller, callee) as frames */
    uint32_t *edge_of_call;
    vertex_id *outermost; /* by frame: its vertex of the lowest level, or NO_KEY */
    frame_id *leaders;    /* by frame: the same for all functions of a cycle */
};

struct function_sums {
    int64_t self;
    amount total;
    amount cycle_total; /* of a leader: its members' self costs and the calls that leave them */
    bool in_cycle;
};

static vertex_id *find_outermost(const struct call_graph *graph, size_t frame_count)
{
    const uint64_t *keys = graph->vertices.keys.items;
    vertex_id *outermost = xmalloc(frame_count, sizeof *outermost);
    for (frame_id frame = 0; frame < frame_count; frame++)
        outermost[frame] = NO_KEY;
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++) {
        vertex_id *known = &outermost[vertex_frame(graph, vertex)];
        if (*known == NO_KEY || key_low(keys[vertex]) < key_low(keys[*known]))
            *known = vertex;
    }
    return outermost;
}

static bool is_within_cycle(const struct table *table, uint64_t edge)
{
    return table->leaders[key_high(edge)] == table->leaders[key_low(edge)];
}

/* The calls of a function to itself from deeper levels lie within those from its outermost. */
static bool is_nested(const struct table *table, call_id call)
{
    vertex_id caller = call_caller(table->graph, call);
    frame_id frame = vertex_frame(table->graph, caller);
    return caller != table->outermost[frame] &&
           frame == vertex_frame(table->graph, call_callee(table->graph, call));
}

static struct function_sums *sum_functions(const struct table *table,
                                           const struct graph_costs *costs, const amount *edges)
{
    struct function_sums *functions = xcalloc(table->frame_count, sizeof *functions);
    for (vertex_id vertex = 0; vertex < table->graph->vertices.keys.count; vertex++) {
        frame_id frame = vertex_frame(table->graph, vertex);
        functions[frame].self += costs->self[vertex];
        functions[table->leaders[frame]].cycle_total += (amount)costs->self[vertex];
    }
    for (size_t i = 0; i < table->edges.keys.count; i++) {
        uint64_t edge = table->edges.keys.items[i];
        if (is_within_cycle(table, edge))
            functions[key_high(edge)].in_cycle = true;
        else
            functions[table->leaders[key_high(edge)]].cycle_total += edges[i];
    }
    return functions;
}

/* The outermost level holds all deeper ones. Where the file does not tell levels apart, each turn
 * of a cycle counts the same work again, and the total is held to what can be true. */
static amount total_of(const struct table *table, const struct graph_costs *costs,
                       const struct function_sums *functions, frame_id frame)
{
    amount total = costs->own[table->outermost[frame]];
    if (costs->has_negative_call)
        return total;
    if (!costs->has_negative_self)
        total = MIN(total, functions[table->leaders[frame]].cycle_total);
    if (!costs->has_negative_self || functions[frame].in_cycle)
        total = MIN(total, (amount)costs->grand_total);
    return MAX(total, (amount)functions[frame].self);
}

static void tabulate_metric(const struct table *table, metric_id metric)
{
    struct builder *builder = table->graph->builder;
    struct graph_costs costs = graph_costs_new(table->graph, metric);
    amount *edges = xcalloc(table->edges.keys.count, sizeof *edges);
    for (call_id call = 0; call < table->graph->calls.keys.count; call++)
        if (costs.per_node || !is_nested(table, call))
            edges[table->edge_of_call[call]] += (amount)costs.inclusive[call];
    struct function_sums *functions = sum_functions(table, &costs, edges);

    for (frame_id frame = 0; frame < table->frame_count; frame++) {
        if (table->outermost[frame] == NO_KEY)
            continue;
        struct function_sums *function = &functions[frame];
        function->total =
            costs.per_node ? (amount)function->self : total_of(table, &costs, functions, frame);
        builder_add_to_graph(builder, frame, NO_FRAME, metric, SIDE_NEW, function->self);
        if (frame != NO_FRAME)
            builder_add_to_graph(builder, NO_FRAME, frame, metric, SIDE_NEW,
                                 nearest_stored(function->total));
    }
    for (size_t i = 0; i < table->edges.keys.count; i++) {
        uint64_t edge = table->edges.keys.items[i];
        if (key_high(edge) == NO_FRAME || key_low(edge) == NO_FRAME)
            continue; /* named as the cost without a frame is, which has no calls */
        if (is_within_cycle(table, edge) && !costs.has_negative_call)
            edges[i] = MIN(edges[i], functions[key_low(edge)].total);
        builder_add_to_graph(builder, key_high(edge), key_low(edge), metric, SIDE_NEW,
                             nearest_stored(edges[i]));
    }
    free(functions);
    free(edges);
    graph_costs_free(&costs);
}

void call_graph_tabulate(const struct call_graph *graph)
{
    const struct profile *profile = graph->builder->profile;
    struct table table = {graph, symbols_frame_count(profile->symbols)};
    table.edge_of_call = xmalloc(graph->calls.keys.count, sizeof *table.edge_of_call);
    for (call_id call = 0; call < graph->calls.keys.count; call++)
        table.edge_of_call[call] = key_table_intern(
            &table.edges, key_of_pair(vertex_frame(graph, call_caller(graph, call)),
                                      vertex_frame(graph, call_callee(graph, call))));
    table.outermost = find_outermost(graph, table.frame_count);
    table.leaders = cycles_find_leaders(table.frame_count, &table.edges);
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        tabulate_metric(&table, metric);
    free(table.leaders);
    free(table.outermost);
    free(table.edge_of_call);
    key_table_free(&table.edges);
}
