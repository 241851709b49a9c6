#include "model/call_graph/regroup.h"

#include "model/base/number.h"
#include "model/call_graph/cycles.h"
#include "model/identity/granularity.h"

static void add_values(struct graph *graph, struct graph_pair pair, const struct graph *source,
                       size_t from, const struct metrics *metrics, bool with_counts)
{
    uint32_t entry = graph_entry(graph, pair.caller, pair.callee);
    for (metric_id metric = 0; metric < metrics->count; metric++)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            if (graph_value(source, from, metric, side) &&
                (with_counts || !metrics->items[metric].per_node))
                graph_set(graph, entry, metric, side,
                          saturating_sum(graph_value(graph, entry, metric, side),
                                         graph_value(source, from, metric, side)));
}

static void hold_to(struct graph *graph, uint32_t entry, metric_id metric, enum side side,
                    int64_t most)
{
    graph->bounds.items[entry] = true;
    graph_set(graph, entry, metric, side, MIN(most, graph_value(graph, entry, metric, side)));
}

/* Each turn of a cycle counts the same work again. */
static void bound_cycles(struct graph *graph, const struct key_table *edges,
                         const struct metrics *metrics, size_t frame_count)
{
    uint32_t *leaders = cycles_find_leaders(frame_count, edges);
    for (size_t i = 0; i < edges->keys.count; i++) {
        frame_id caller = key_high(edges->keys.items[i]), callee = key_low(edges->keys.items[i]);
        if (leaders[caller] != leaders[callee])
            continue;
        uint32_t entries[] = {graph_entry(graph, caller, callee),
                              graph_entry(graph, NO_FRAME, caller)};
        for (size_t j = 0; j < ARRAY_LEN(entries); j++)
            for (metric_id metric = 0; metric < metrics->count; metric++)
                for (enum side side = 0; side < SIDE_COUNT; side++)
                    if (!metrics->items[metric].per_node)
                        hold_to(graph, entries[j], metric, side,
                                metrics->items[metric].grand_total[side]);
    }
    free(leaders);
}

/* A row's total is its self cost and what it spent in other rows. */
struct graph *graph_regrouped(const struct graph *source, const struct metrics *metrics,
                              const frame_id *rows, const struct symbols *symbols)
{
    struct graph *graph = graph_new();
    struct key_table edges = {0};
    for (size_t entry = 0; entry < graph_entry_count(source); entry++) {
        struct graph_pair pair = graph_pair_at(source, entry);
        bool is_self = pair.callee == NO_FRAME;
        pair = (struct graph_pair){rows[pair.caller], rows[pair.callee]};
        if (!is_self && (pair.caller == NO_FRAME || pair.caller == pair.callee))
            continue;
        add_values(graph, pair, source, entry, metrics, true);
        if (pair.caller != NO_FRAME)
            add_values(graph, (struct graph_pair){NO_FRAME, pair.caller}, source, entry, metrics,
                       is_self);
        if (!is_self)
            key_table_intern(&edges, key_of_pair(pair.caller, pair.callee));
    }
    bound_cycles(graph, &edges, metrics, symbols_frame_count(symbols));
    key_table_free(&edges);
    return graph;
}

/* The entries that the costs of one line go to. A line has a cost for each of several metrics. */
struct line_entries {
    struct graph_line line;
    frame_id function, row;
    uint32_t total, self, call, function_self, function_total;
    bool is_in_cycle;
};

static void find_entries(struct line_entries *entries, struct graph *graph,
                         const struct graph *source, struct symbols *symbols,
                         const struct graph_line *line)
{
    if (line->frame != entries->line.frame) {
        entries->function = frame_function(symbols, line->frame)->frame;
        entries->function_self = graph_entry(graph, entries->function, NO_FRAME);
        entries->function_total = graph_entry(graph, NO_FRAME, entries->function);
    }
    if (line->frame != entries->line.frame || line->number != entries->line.number) {
        struct function_spec spec = line_spec(symbols, line->frame, line->number);
        entries->row = symbols_intern_function(symbols, &spec);
        entries->total = graph_entry(graph, NO_FRAME, entries->row);
        entries->self = graph_entry(graph, entries->row, NO_FRAME);
    } else if (line->callee == entries->line.callee) {
        return;
    }
    if (line->callee)
        entries->call =
            graph_entry(graph, entries->row, frame_function(symbols, line->callee)->frame);
    entries->is_in_cycle = graph_line_is_in_cycle(source, symbols, line);
    entries->line = *line;
}

static void add_line(struct graph *graph, const struct graph *source,
                     const struct line_entries *entries, const struct graph_line *line)
{
    graph_add(graph, entries->total, line->metric, line->side, line->value);
    graph_add(graph, line->callee ? entries->call : entries->self, line->metric, line->side,
              line->value);
    if (!line->callee) {
        graph_add(graph, entries->function_self, line->metric, line->side, -line->value);
        graph_add(graph, entries->function_total, line->metric, line->side, -line->value);
    }
    if (entries->is_in_cycle)
        hold_to(graph, entries->total, line->metric, line->side,
                graph_function_total(source, entries->function, line->metric, line->side));
}

struct graph *graph_by_line(const struct graph *source, const struct metrics *metrics,
                            struct symbols *symbols)
{
    struct graph *graph = graph_new();
    for (size_t entry = 0; entry < graph_entry_count(source); entry++) {
        struct graph_pair pair = graph_pair_at(source, entry);
        if (pair.callee != NO_FRAME)
            continue;
        add_values(graph, pair, source, entry, metrics, true);
        if (pair.caller != NO_FRAME)
            add_values(graph, (struct graph_pair){NO_FRAME, pair.caller}, source, entry, metrics,
                       true);
    }
    struct line_entries entries = {0};
    for (struct graph_line_cursor at = graph_lines_start(&source->lines); graph_lines_next(&at);) {
        find_entries(&entries, graph, source, symbols, &at.line);
        add_line(graph, source, &entries, &at.line);
    }
    return graph;
}
