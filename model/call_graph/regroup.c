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
            if (with_counts || !metrics->items[metric].per_node)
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

static void add_line(struct graph *graph, const struct graph *source, struct symbols *symbols,
                     const struct graph_line *line)
{
    frame_id function = frame_function(symbols, line->frame)->frame;
    struct function_spec spec = line_spec(symbols, line->frame, line->number);
    frame_id row = symbols_intern_function(symbols, &spec);
    uint32_t total = graph_entry(graph, NO_FRAME, row);
    graph_add(graph, total, line->metric, line->side, line->value);
    graph_add(graph, graph_entry(graph, row, NO_FRAME), line->metric, line->side,
              line->callee ? 0 : line->value);
    if (line->callee) {
        graph_add(graph, graph_entry(graph, row, frame_function(symbols, line->callee)->frame),
                  line->metric, line->side, line->value);
    } else {
        graph_add(graph, graph_entry(graph, function, NO_FRAME), line->metric, line->side,
                  -line->value);
        graph_add(graph, graph_entry(graph, NO_FRAME, function), line->metric, line->side,
                  -line->value);
    }
    if (graph_line_is_in_cycle(source, symbols, line))
        hold_to(graph, total, line->metric, line->side,
                graph_function_total(source, function, line->metric, line->side));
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
    for (struct graph_line_cursor at = graph_lines_start(&source->lines); graph_lines_next(&at);)
        add_line(graph, source, symbols, &at.line);
    return graph;
}
