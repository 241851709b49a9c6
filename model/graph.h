/* The exact table of an input that records a call graph and no stacks.
 *
 * An entry is a pair of frames without sites, and has a value for each metric and side:
 *
 *     (caller, callee)      the inclusive cost of those calls, or their number for `calls`
 *     (function, NO_FRAME)  the function's self cost
 *     (NO_FRAME, function)  its total
 */
#pragma once

#include "model/base/key_table.h"
#include "model/graph_lines.h"
#include "model/metrics.h"
#include "model/symbols.h"

struct graph_pair {
    frame_id caller, callee;
};

struct graph_column {
    ARRAY(int64_t) values; /* by entry; those past its end are 0 */
};

/* Read-only once it is shared. */
struct graph {
    struct key_table pairs;
    ARRAY(bool) bounds;                 /* by entry: its values are only upper bounds */
    ARRAY(struct graph_column) columns; /* by metric, then by side */
    struct graph_lines lines;
    _Atomic unsigned references;
};

struct graph *graph_new(void);
struct graph *graph_share(struct graph *graph); /* NULL gives NULL */
void graph_release(struct graph *graph);

/* The entry for this pair, added if it is new. */
uint32_t graph_entry(struct graph *graph, frame_id caller, frame_id callee);

void graph_set(struct graph *graph, uint32_t entry, metric_id metric, enum side side,
               int64_t value);

/* These return false if a value overflows. */
bool graph_add(struct graph *graph, uint32_t entry, metric_id metric, enum side side,
               int64_t value);
bool graph_scale(struct graph *graph, metric_id metric, int64_t factor);

/* Where the parts of one table go in another. A NULL array leaves ids or values as they are. */
struct graph_mapping {
    const frame_id *frames;
    const metric_id *metrics; /* NO_METRIC leaves one out */
    enum side side;
    const amount *weights; /* by metric of the source: what its values are multiplied by */
};

/* Adds the NEW side of `source`. Returns the metric that overflowed, or NO_METRIC. */
metric_id graph_add_table(struct graph *graph, const struct graph *source,
                          struct graph_mapping mapping);

static inline size_t graph_entry_count(const struct graph *graph)
{
    return graph->pairs.keys.count;
}

static inline struct graph_pair graph_pair_at(const struct graph *graph, size_t entry)
{
    uint64_t key = graph->pairs.keys.items[entry];
    return (struct graph_pair){key_high(key), key_low(key)};
}

static inline int64_t graph_value(const struct graph *graph, size_t entry, metric_id metric,
                                  enum side side)
{
    size_t column = (size_t)metric * SIDE_COUNT + side;
    return column < graph->columns.count && entry < graph->columns.items[column].values.count
               ? graph->columns.items[column].values.items[entry]
               : 0;
}

/* The NEW value of a pair; 0 if the table lacks it. */
static inline int64_t graph_pair_value(const struct graph *graph, struct graph_pair pair,
                                       metric_id metric)
{
    uint32_t entry = key_table_find(&graph->pairs, key_of_pair(pair.caller, pair.callee));
    return entry == NO_KEY ? 0 : graph_value(graph, entry, metric, SIDE_NEW);
}

static inline int64_t graph_function_total(const struct graph *graph, frame_id function,
                                           metric_id metric, enum side side)
{
    uint32_t entry = key_table_find(&graph->pairs, key_of_pair(NO_FRAME, function));
    return entry == NO_KEY ? 0 : graph_value(graph, entry, metric, side);
}

/* Whether it is of a call that leads back to its function, so that it may count work again. */
bool graph_line_is_in_cycle(const struct graph *graph, const struct symbols *symbols,
                            const struct graph_line *line);

/* Whether the entry is there, and its values are only upper bounds. */
static inline bool graph_is_bound(const struct graph *graph, struct graph_pair pair)
{
    uint32_t entry = key_table_find(&graph->pairs, key_of_pair(pair.caller, pair.callee));
    return entry != NO_KEY && graph->bounds.items[entry];
}
