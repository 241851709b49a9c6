#include "loaders/formats/xhprof/run.h"

enum { COUNTER_WALL_TIME, COUNTER_CALLS, NANOSECONDS_IN_MICROSECOND = 1000 };

const struct xhprof_counter xhprof_counters[XHPROF_COUNTER_COUNT] = {
    [COUNTER_WALL_TIME] = {"wt", "time", UNIT_NANOSECONDS},
    [COUNTER_CALLS] = {"ct", "calls", UNIT_COUNT},
    {"cpu", "cpu", UNIT_NANOSECONDS},
    {"mu", "memory", UNIT_BYTES},
    {"pmu", "peak-memory", UNIT_BYTES},
};

int xhprof_counter_named(struct span name)
{
    for (int counter = 0; counter < XHPROF_COUNTER_COUNT; counter++)
        if (span_equal(name, span_of(xhprof_counters[counter].key)))
            return counter;
    return NO_COUNTER;
}

bool xhprof_is_basic_counter(struct span name)
{
    return span_equal(name, SPAN("ct")) || span_equal(name, SPAN("wt"));
}

static vertex_id vertex_named(struct xhprof_run *run, struct span name)
{
    uint32_t level = call_graph_take_level(&name, '@');
    frame_id frame = builder_function(run->graph.builder, &(struct function_spec){name});
    vertex_id vertex = call_graph_vertex(&run->graph, frame, level);
    if (vertex == run->is_measured.count)
        array_push(&run->is_measured, false);
    return vertex;
}

void xhprof_start_entry(struct xhprof_run *run, struct span key)
{
    struct span arrow = SPAN("==>");
    const char *split = span_search(key, arrow);
    vertex_id caller = split ? vertex_named(run, span_between(key.data, split)) : NO_KEY;
    run->callee = vertex_named(run, split ? span_between(split + arrow.size, span_end(key)) : key);
    run->call = split ? call_graph_call(&run->graph, caller, run->callee) : NO_KEY;
    run->is_measured.items[run->callee] |= caller != run->callee;
}

static metric_id metric_of(struct xhprof_run *run, int counter)
{
    if (!run->has_metric[counter]) {
        struct metric_spec spec = {span_of(xhprof_counters[counter].metric),
                                   xhprof_counters[counter].unit,
                                   .per_node = counter == COUNTER_CALLS};
        run->metrics[counter] = builder_metric(run->graph.builder, &spec);
        run->has_metric[counter] = true;
    }
    return run->metrics[counter];
}

bool xhprof_add(struct xhprof_run *run, int counter, int64_t value)
{
    metric_id metric = metric_of(run, counter);
    if (xhprof_counters[counter].unit == UNIT_NANOSECONDS &&
        __builtin_mul_overflow(value, NANOSECONDS_IN_MICROSECOND, &value))
        return builder_fail_overflow(run->graph.builder, metric);
    return call_graph_add_self(&run->graph, run->callee, metric, value) &&
           (run->call == NO_KEY || call_graph_add_inclusive(&run->graph, run->call, metric, value));
}

/* So far each vertex has its inclusive cost. A caller that was never measured has no self cost. */
static void subtract_calls(struct xhprof_run *run, metric_id metric)
{
    struct call_graph *graph = &run->graph;
    const struct tally *inclusive = &graph->inclusive[metric];
    for (call_id call = 0; call < inclusive->sums.count; call++) {
        vertex_id caller = call_caller(graph, call);
        if (run->is_measured.items[caller] || caller == call_callee(graph, call))
            call_graph_add_self(graph, caller, metric, -inclusive->sums.items[call]);
    }
}

void xhprof_build(struct xhprof_run *run)
{
    struct builder *builder = run->graph.builder;
    for (metric_id metric = 0; metric < builder_metrics(builder)->count; metric++)
        if (!builder_metrics(builder)->items[metric].per_node)
            subtract_calls(run, metric);
    builder_set_default_metric(builder, run->metrics[COUNTER_WALL_TIME]);
    call_graph_build(&run->graph);
}

void xhprof_free(struct xhprof_run *run)
{
    call_graph_free(&run->graph);
    array_free(&run->is_measured);
}
