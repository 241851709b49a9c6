#include "model/graph.h"

#include <math.h>

struct graph *graph_new(void)
{
    return graph_share(xcalloc(1, sizeof(struct graph)));
}

struct graph *graph_share(struct graph *graph)
{
    if (graph)
        graph->references++;
    return graph;
}

void graph_release(struct graph *graph)
{
    if (!graph || --graph->references)
        return;
    key_table_free(&graph->pairs);
    array_free(&graph->bounds);
    for (size_t i = 0; i < graph->columns.count; i++)
        array_free(&graph->columns.items[i].values);
    array_free(&graph->columns);
    buffer_free(&graph->lines.bytes);
    free(graph);
}

uint32_t graph_entry(struct graph *graph, frame_id caller, frame_id callee)
{
    uint32_t entry = key_table_intern(&graph->pairs, key_of_pair(caller, callee));
    array_extend(&graph->bounds, entry + 1, false);
    return entry;
}

static inline struct graph_column *column_of(struct graph *graph, metric_id metric, enum side side)
{
    size_t index = (size_t)metric * SIDE_COUNT + side, count = graph_entry_count(graph);
    array_extend(&graph->columns, index + 1, (struct graph_column){0});
    struct graph_column *column = &graph->columns.items[index];
    if (column->values.count < count) {
        array_reserve(&column->values, count);
        memset(column->values.items + column->values.count, 0,
               (count - column->values.count) * sizeof *column->values.items);
        column->values.count = count;
    }
    return column;
}

void graph_set(struct graph *graph, uint32_t entry, metric_id metric, enum side side, int64_t value)
{
    column_of(graph, metric, side)->values.items[entry] = value;
}

bool graph_add(struct graph *graph, uint32_t entry, metric_id metric, enum side side, int64_t value)
{
    int64_t *sum = &column_of(graph, metric, side)->values.items[entry];
    return !__builtin_add_overflow(*sum, value, sum);
}

static bool scale_lines(struct graph_lines *lines, metric_id metric, int64_t factor)
{
    struct graph_lines scaled = {0};
    bool fits = true;
    for (struct graph_line_cursor at = graph_lines_start(lines); graph_lines_next(&at);) {
        if (at.line.metric == metric)
            fits &= !__builtin_mul_overflow(at.line.value, factor, &at.line.value);
        graph_lines_add(&scaled, &at.line);
    }
    buffer_free(&lines->bytes);
    *lines = scaled;
    return fits;
}

bool graph_scale(struct graph *graph, metric_id metric, int64_t factor)
{
    if (factor == 1)
        return true;
    struct graph_column *column = column_of(graph, metric, SIDE_NEW);
    for (size_t entry = 0; entry < column->values.count; entry++)
        if (__builtin_mul_overflow(column->values.items[entry], factor,
                                   &column->values.items[entry]))
            return false;
    return scale_lines(&graph->lines, metric, factor);
}

bool graph_line_is_in_cycle(const struct graph *graph, const struct symbols *symbols,
                            const struct graph_line *line)
{
    struct graph_pair call = {frame_function(symbols, line->frame)->frame,
                              frame_function(symbols, line->callee)->frame};
    return line->callee && (call.caller == call.callee || graph_is_bound(graph, call));
}

static void add_lines(struct graph *graph, const struct graph *source, struct graph_mapping mapping)
{
    for (struct graph_line_cursor at = graph_lines_start(&source->lines); graph_lines_next(&at);) {
        struct graph_line line = at.line;
        metric_id target = mapping.metrics ? mapping.metrics[line.metric] : line.metric;
        if (target == NO_METRIC)
            continue;
        if (mapping.weights)
            line.value = llroundl(line.value * mapping.weights[line.metric]);
        if (mapping.frames) {
            line.frame = mapping.frames[line.frame];
            line.callee = mapping.frames[line.callee];
        }
        line.metric = target;
        line.side = mapping.side;
        graph_lines_add(&graph->lines, &line);
    }
}

/* Where two functions become one, the sum of their totals may count a call twice. */
static uint32_t *map_entries(struct graph *graph, const struct graph *source,
                             const frame_id *frames)
{
    struct key_table totals_taken = {0};
    key_table_reserve(&graph->pairs, graph_entry_count(source));
    uint32_t *entries = xmalloc(graph_entry_count(source), sizeof *entries);
    for (size_t entry = 0; entry < graph_entry_count(source); entry++) {
        struct graph_pair pair = graph_pair_at(source, entry);
        if (frames)
            pair = (struct graph_pair){frames[pair.caller], frames[pair.callee]};
        entries[entry] = graph_entry(graph, pair.caller, pair.callee);
        size_t taken = totals_taken.keys.count;
        graph->bounds.items[entries[entry]] |=
            source->bounds.items[entry] ||
            (pair.caller == NO_FRAME && key_table_intern(&totals_taken, entries[entry]) < taken);
    }
    key_table_free(&totals_taken);
    return entries;
}

/* False if the product overflows. */
static bool weigh(int64_t *value, amount weight)
{
    amount product = (amount)*value * weight;
    if (fabsl(product) > INT64_MAX)
        return false;
    *value = llroundl(product);
    return true;
}

metric_id graph_add_table(struct graph *graph, const struct graph *source,
                          struct graph_mapping mapping)
{
    uint32_t *entries = map_entries(graph, source, mapping.frames);
    metric_id overflowed = NO_METRIC;
    for (metric_id metric = 0; (size_t)metric * SIDE_COUNT < source->columns.count; metric++) {
        metric_id target = mapping.metrics ? mapping.metrics[metric] : metric;
        for (size_t entry = 0; target != NO_METRIC && entry < graph_entry_count(source); entry++) {
            int64_t value = graph_value(source, entry, metric, SIDE_NEW);
            if ((mapping.weights && !weigh(&value, mapping.weights[metric])) ||
                !graph_add(graph, entries[entry], target, mapping.side, value))
                overflowed = target;
        }
    }
    free(entries);
    add_lines(graph, source, mapping);
    return overflowed;
}
