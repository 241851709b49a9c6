/* What a loader fills in for a format that records who called whom, and no stacks. At the end it
 * becomes the profile's exact table (model/graph.h) and an estimated tree: see docs/call-graphs.md.
 *
 * A vertex is a function at one level of recursion, as far as the file tells levels apart. A call
 * is all the calls from one vertex to another. The metric `calls` counts them: as the cost of a
 * call, and in the self cost of its callee. */
#pragma once

#include "model/base/limits.h"
#include "model/builder/builder.h"

typedef uint32_t vertex_id;
typedef uint32_t call_id;

/* All zeros is 0 at every index. */
struct tally {
    ARRAY(int64_t) sums;
};

void tally_extend(struct tally *tally, size_t count);

/* False if the sum overflows, or could not be negated. */
static inline bool tally_add(struct tally *tally, size_t index, int64_t value)
{
    if (index >= tally->sums.count)
        tally_extend(tally, index + 1);
    int64_t *sum = &tally->sums.items[index];
    return !__builtin_add_overflow(*sum, value, sum) && *sum != INT64_MIN;
}

__attribute__((always_inline)) static inline void tally_prefetch(const struct tally *tally,
                                                                 size_t index)
{
    if (index < tally->sums.count)
        __builtin_prefetch(&tally->sums.items[index], 1);
}

/* Where the total of a vertex or a function comes from, in rising order of doubt. */
enum total_source {
    TOTAL_STATED,
    TOTAL_SUMMED,  /* the file states several, which may overlap */
    TOTAL_DERIVED, /* the file states none, so it is worked out from the calls */
};

/* All zeros but for the builder is an empty graph. */
struct call_graph {
    struct builder *builder;
    struct key_table vertices; /* (frame, level) */
    struct key_table calls;    /* (caller, callee) */
    struct tally self[LIMIT_METRICS], inclusive[LIMIT_METRICS];

    /* What only some formats state. For a metric that has none, they are worked out. */
    struct tally totals[LIMIT_METRICS], entering[LIMIT_METRICS];
    ARRAY(enum total_source) total_sources; /* by vertex */
    bool has_exact_calls;                   /* the cost of a call counts recursion once */

    struct details details; /* by vertex */
};

static inline vertex_id call_graph_vertex(struct call_graph *graph, frame_id frame, uint32_t level)
{
    return key_table_intern(&graph->vertices, key_of_pair(frame, level));
}

static inline call_id call_graph_call(struct call_graph *graph, vertex_id caller, vertex_id callee)
{
    return key_table_intern(&graph->calls, key_of_pair(caller, callee));
}

/* These return false if the sum overflows, and the builder then has the reason. */
bool call_graph_add_self(struct call_graph *graph, vertex_id vertex, metric_id metric,
                         int64_t value);
bool call_graph_add_inclusive(struct call_graph *graph, call_id call, metric_id metric,
                              int64_t value);

/* The file's own total of a vertex, which counts recursion once, even within a cycle. */
bool call_graph_add_total(struct call_graph *graph, vertex_id vertex, metric_id metric,
                          int64_t value);

/* The part of a vertex's total that it spent as a root, with no caller above it. */
bool call_graph_add_entering(struct call_graph *graph, vertex_id vertex, metric_id metric,
                             int64_t value);

/* The note goes to the first place that the vertex gets in the tree. */
void call_graph_add_detail(struct call_graph *graph, vertex_id vertex,
                           const struct detail_spec *spec);

/* Gives the builder the table and the tree. The grand total is the sum of the self costs.
 * Afterwards the graph can only be freed. */
void call_graph_build(struct call_graph *graph);

void call_graph_free(struct call_graph *graph);

/* Removes a level of recursion, such as the "@2" of "walk@2", and returns it; 0 if there is none.
 */
uint32_t call_graph_take_level(struct span *name, char separator);

static inline frame_id vertex_frame(const struct call_graph *graph, vertex_id vertex)
{
    return key_high(graph->vertices.keys.items[vertex]);
}

static inline vertex_id call_caller(const struct call_graph *graph, call_id call)
{
    return key_high(graph->calls.keys.items[call]);
}

static inline vertex_id call_callee(const struct call_graph *graph, call_id call)
{
    return key_low(graph->calls.keys.items[call]);
}
