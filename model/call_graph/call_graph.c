#include "model/call_graph/call_graph.h"

#include "model/base/number.h"
#include "model/base/parallel.h"
#include "model/call_graph/estimate.h"
#include "model/call_graph/table.h"

enum { LEAST_CALLS_FOR_A_THREAD = 10000 };

/* The table and the shape of the tree do not depend on each other. */
enum { TASK_TABLE, TASK_PATHS, TASK_COUNT };

struct analysis {
    const struct call_graph *graph;
    struct paths paths;
};

void tally_extend(struct tally *tally, size_t count)
{
    array_reserve(&tally->sums, count);
    while (tally->sums.count < count)
        tally->sums.items[tally->sums.count++] = 0;
}

bool call_graph_add_self(struct call_graph *graph, vertex_id vertex, metric_id metric,
                         int64_t value)
{
    return tally_add(&graph->self[metric], vertex, value) ||
           builder_fail_overflow(graph->builder, metric);
}

bool call_graph_add_inclusive(struct call_graph *graph, call_id call, metric_id metric,
                              int64_t value)
{
    return tally_add(&graph->inclusive[metric], call, value) ||
           builder_fail_overflow(graph->builder, metric);
}

bool call_graph_add_total(struct call_graph *graph, vertex_id vertex, metric_id metric,
                          int64_t value)
{
    struct tally *totals = &graph->totals[metric];
    array_extend(&graph->total_sources, vertex + 1, TOTAL_DERIVED);
    enum total_source *source = &graph->total_sources.items[vertex];
    if (*source == TOTAL_DERIVED)
        *source = TOTAL_STATED;
    else if (vertex < totals->sums.count && totals->sums.items[vertex])
        *source = TOTAL_SUMMED;
    return tally_add(totals, vertex, value) || builder_fail_overflow(graph->builder, metric);
}

bool call_graph_add_entering(struct call_graph *graph, vertex_id vertex, metric_id metric,
                             int64_t value)
{
    return tally_add(&graph->entering[metric], vertex, value) ||
           builder_fail_overflow(graph->builder, metric);
}

void call_graph_add_detail(struct call_graph *graph, vertex_id vertex,
                           const struct detail_spec *spec)
{
    struct detail detail = builder_prepare_detail(graph->builder, spec);
    details_add(&graph->details, vertex, &detail);
}

/* What follows may then add up any of the self costs without a check. */
static bool self_costs_fit(const struct tally *self)
{
    int64_t weight = 0;
    for (size_t i = 0; i < self->sums.count; i++)
        if (__builtin_add_overflow(weight, magnitude(self->sums.items[i]), &weight))
            return false;
    return true;
}

static void run_task(void *context, size_t task)
{
    struct analysis *analysis = context;
    if (task == TASK_TABLE)
        call_graph_tabulate(analysis->graph);
    else
        analysis->paths = paths_grow(analysis->graph);
}

/* In place of a tree: each function's self cost and notes, directly under the root. */
static void list_functions(const struct call_graph *graph)
{
    struct builder *builder = graph->builder;
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++) {
        frame_id frame = vertex_frame(graph, vertex);
        sample_id sample = builder_sample(
            builder, frame == NO_FRAME ? ROOT_NODE : builder_child(builder, ROOT_NODE, frame),
            NO_LABELS);
        for (metric_id metric = 0; metric < builder_metrics(builder)->count; metric++)
            builder_add_value(builder, sample, metric, graph->self[metric].sums.items[vertex]);
        struct detail_range details = details_of(&graph->details, vertex);
        for (size_t i = 0; i < details.count; i++)
            builder_attach_detail(builder, sample, &details.items[i]);
    }
}

static void analyse(const struct call_graph *graph)
{
    if (graph->builder->needs_no_tree) {
        call_graph_tabulate(graph);
        list_functions(graph);
        return;
    }
    struct analysis analysis = {graph};
    if (parallel_parts(graph->calls.keys.count, LEAST_CALLS_FOR_A_THREAD) >= TASK_COUNT)
        parallel_run(TASK_COUNT, run_task, &analysis);
    else
        for (size_t task = 0; task < TASK_COUNT; task++)
            run_task(&analysis, task);
    call_graph_estimate_tree(graph, &analysis.paths);
    paths_free(&analysis.paths);
}

void call_graph_build(struct call_graph *graph)
{
    const struct metrics *metrics = builder_metrics(graph->builder);
    for (metric_id metric = 0; metric < metrics->count; metric++) {
        tally_extend(&graph->self[metric], graph->vertices.keys.count);
        tally_extend(&graph->inclusive[metric], graph->calls.keys.count);
        if (graph->totals[metric].sums.count)
            tally_extend(&graph->totals[metric], graph->vertices.keys.count);
        if (graph->entering[metric].sums.count)
            tally_extend(&graph->entering[metric], graph->vertices.keys.count);
        if (!self_costs_fit(&graph->self[metric]))
            builder_fail_overflow(graph->builder, metric);
    }
    if (!metrics->count || builder_failure(graph->builder))
        return;
    array_extend(&graph->total_sources, graph->vertices.keys.count, TOTAL_DERIVED);
    details_seal(&graph->details);
    /* From here on the keys are only listed, never looked up. */
    hash_index_free(&graph->vertices.index);
    hash_index_free(&graph->calls.index);
    analyse(graph);
    /* Without calls the tree is a list, which is exact unless totals say that there were some. */
    builder_origin(graph->builder)->estimate =
        graph->calls.keys.count || graph->totals[metrics->default_id].sums.count;
}

void call_graph_free(struct call_graph *graph)
{
    key_table_free(&graph->vertices);
    key_table_free(&graph->calls);
    for (metric_id metric = 0; metric < LIMIT_METRICS; metric++) {
        array_free(&graph->self[metric].sums);
        array_free(&graph->inclusive[metric].sums);
        array_free(&graph->totals[metric].sums);
        array_free(&graph->entering[metric].sums);
    }
    array_free(&graph->total_sources);
    details_free(&graph->details);
}

uint32_t call_graph_take_level(struct span *name, char separator)
{
    const char *mark = span_find_last(*name, separator);
    uint64_t level;
    if (!mark || mark == name->data ||
        !parse_u64(span_between(mark + 1, span_end(*name)), &level) || level == 0 ||
        level > UINT32_MAX)
        return 0;
    *name = span_between(name->data, mark);
    return (uint32_t)level;
}
