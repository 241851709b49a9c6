/* The call graphs of Python's profilers: cProfile, profile, yappi and profiling.sampling. */
#include <math.h>

#include "loaders/formats/pstats/stats.h"
#include "model/base/number.h"
#include "model/call_graph/costs.h"

enum { SELF_SAMPLES, TOTAL_SAMPLES };

struct conversion {
    const struct stats *stats;
    struct call_graph *graph;
    double interval; /* the nanoseconds that a sample stands for */
    bool is_sampled;
    metric_id time, count; /* the count is of samples or of calls, or NO_METRIC */
    vertex_id *vertices;   /* by key; NO_KEY for one that is left out */
    int64_t *callee_time;  /* by vertex: what all its calls cost together */
    struct buffer name;
};

/* The time of a sample, if all entries agree on one as those of a sampler do. Else 0. */
static double common_interval(const struct stats *stats)
{
    double time = 0, samples = 0;
    for (size_t i = 0; i < stats->entries.count; i++) {
        time += (double)stats->entries.items[i].total;
        samples += (double)stats->entries.items[i].counts[TOTAL_SAMPLES];
    }
    double interval = time > 0 && samples > 0 ? time / samples : 0;
    for (size_t i = 0; i < stats->entries.count; i++) {
        const struct stats_entry *entry = &stats->entries.items[i];
        double count = (double)entry->counts[TOTAL_SAMPLES];
        if (fabs((double)entry->total - count * interval) > count ||
            fabs((double)entry->self - (double)entry->counts[SELF_SAMPLES] * interval) > count)
            return 0;
    }
    return interval;
}

/* The address in "<built-in method __new__ of type object at 0x9584a0>" differs between runs. */
static struct span without_address(struct span name, struct buffer *scratch)
{
    struct span mark = SPAN(" at 0x");
    const char *start = span_ends_with(name, SPAN(">")) ? span_search(name, mark) : NULL;
    uint64_t address;
    if (!start || !parse_hex(span_between(start + mark.size, span_end(name) - 1), &address))
        return name;
    scratch->size = 0;
    buffer_add(scratch, span_between(name.data, start));
    buffer_add_char(scratch, '>');
    return buffer_span(scratch);
}

/* A sampler gives the line that was running, and the other profilers a function's first line. */
static frame_id frame_of(struct conversion *conversion, const struct stats_key *key)
{
    struct builder *builder = conversion->graph->builder;
    bool is_built_in = !key->line && span_equal(key->file, SPAN("~"));
    struct function_spec function = {without_address(key->name, &conversion->name),
                                     is_built_in ? SPAN("") : key->file,
                                     .line = conversion->is_sampled ? 0 : key->line};
    frame_id frame = builder_function(builder, &function);
    return conversion->is_sampled ? builder_site(builder, frame, &(struct site_spec){key->line})
                                  : frame;
}

/* The module `profile` makes up a caller for what it runs. */
static bool is_profiler_root(const struct stats *stats, const struct stats_key *key)
{
    return stats->has_untimed_callers && !key->line && span_equal(key->file, SPAN("profile")) &&
           span_equal(key->name, SPAN("profiler"));
}

static int64_t all_calls(const struct stats_entry *entry)
{
    return MAX(entry->counts[0], entry->counts[1]);
}

/* Those that were made while the function was not already running. */
static int64_t primitive_calls(const struct stats_entry *entry)
{
    return MIN(entry->counts[0], entry->counts[1]);
}

static int64_t share_of_total(const struct stats_entry *entry, int64_t part, int64_t whole)
{
    return whole && entry->total > 0 ? scale_down(entry->total, MIN(part, whole), whole) : 0;
}

/* If the file has only call counts, they divide the callee's time among its callers. No caller gets
 * more than it spent in all its callees. */
static int64_t time_of_calls(const struct conversion *conversion, const struct stats_entry *callee,
                             const struct stats_caller *caller)
{
    if (conversion->is_sampled)
        return nearest_stored((amount)caller->count * conversion->interval);
    if (!conversion->stats->has_untimed_callers)
        return caller->total;
    int64_t share = share_of_total(callee, caller->count, all_calls(callee));
    return MIN(share, conversion->callee_time[conversion->vertices[caller->key]]);
}

/* The time of the calls that no caller accounts for. The callers of a recursive function overlap,
 * so there it can only be told from the counts. */
static int64_t time_as_root(const struct stats_entry *entry, const struct stats_caller *callers)
{
    if (callers->count >= all_calls(entry))
        return 0;
    if (primitive_calls(entry) < all_calls(entry))
        return share_of_total(entry, all_calls(entry) - callers->count, primitive_calls(entry));
    return MAX(saturating_sum(entry->total, -callers->total), 0);
}

/* Returns their sum. */
static struct stats_caller add_callers(struct conversion *conversion,
                                       const struct stats_entry *entry, size_t first)
{
    struct stats_caller sum = {0};
    vertex_id callee = conversion->vertices[entry->key];
    for (size_t i = first; i < entry->callers_end; i++)
        key_table_prefetch(
            &conversion->graph->calls,
            key_of_pair(conversion->vertices[conversion->stats->callers.items[i].key], callee));
    for (size_t i = first; i < entry->callers_end; i++) {
        const struct stats_caller *caller = &conversion->stats->callers.items[i];
        if (conversion->vertices[caller->key] == NO_KEY)
            continue;
        int64_t time = time_of_calls(conversion, entry, caller);
        call_id call =
            call_graph_call(conversion->graph, conversion->vertices[caller->key], callee);
        call_graph_add_inclusive(conversion->graph, call, conversion->time, time);
        if (conversion->count != NO_METRIC)
            call_graph_add_inclusive(conversion->graph, call, conversion->count, caller->count);
        sum.count = saturating_sum(sum.count, caller->count);
        sum.total = saturating_sum(sum.total, MAX(time, 0));
    }
    return sum;
}

static void add_entry(struct conversion *conversion, const struct stats_entry *entry,
                      size_t first_caller)
{
    struct call_graph *graph = conversion->graph;
    vertex_id vertex = conversion->vertices[entry->key];
    struct stats_caller callers = add_callers(conversion, entry, first_caller);
    call_graph_add_self(graph, vertex, conversion->time, entry->self);
    /* pyinstrument's totals count each turn of a recursion again, so they are worked out instead.
     */
    if (conversion->count == NO_METRIC)
        return;
    call_graph_add_total(graph, vertex, conversion->time, entry->total);
    if (conversion->is_sampled) {
        call_graph_add_self(graph, vertex, conversion->count, entry->counts[SELF_SAMPLES]);
        call_graph_add_total(graph, vertex, conversion->count, entry->counts[TOTAL_SAMPLES]);
        builder_count_samples(graph->builder, conversion->count, entry->counts[SELF_SAMPLES]);
        builder_count_samples(graph->builder, conversion->time, entry->counts[SELF_SAMPLES]);
    } else {
        call_graph_add_self(graph, vertex, conversion->count, all_calls(entry));
        call_graph_add_entering(graph, vertex, conversion->time, time_as_root(entry, &callers));
        int64_t recursive = all_calls(entry) - primitive_calls(entry);
        if (recursive)
            call_graph_add_detail(graph, vertex,
                                  &(struct detail_spec){SPAN("recursive calls in all"), DETAIL_SUM,
                                                        .number = recursive});
    }
}

static void add_vertices(struct conversion *conversion)
{
    const struct stats *stats = conversion->stats;
    conversion->vertices = xmalloc(stats->keys.count, sizeof *conversion->vertices);
    for (size_t i = 0; i < stats->keys.count; i++) {
        const struct stats_key *key = &stats->keys.items[i];
        conversion->vertices[i] =
            is_profiler_root(stats, key)
                ? NO_KEY
                : call_graph_vertex(conversion->graph, frame_of(conversion, key), 0);
    }
    conversion->callee_time =
        xcalloc(conversion->graph->vertices.keys.count, sizeof *conversion->callee_time);
    for (size_t i = 0; i < stats->entries.count; i++) {
        const struct stats_entry *entry = &stats->entries.items[i];
        vertex_id vertex = conversion->vertices[entry->key];
        if (vertex != NO_KEY && entry->total > entry->self)
            conversion->callee_time[vertex] = saturating_sum(
                conversion->callee_time[vertex], saturating_sum(entry->total, -entry->self));
    }
}

static void convert(struct load *load, const struct stats *stats, struct call_graph *graph)
{
    struct builder *builder = load->builder;
    struct conversion conversion = {stats, graph, common_interval(stats)};
    /* The mark comes last, so a file that was cut has lost it. */
    conversion.is_sampled =
        stats->is_marked_sampled || (stats->has_untimed_callers && conversion.interval > 0);
    conversion.time =
        builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    conversion.count = conversion.is_sampled ? builder_samples_metric(builder)
                       : stats->lacks_counts ? NO_METRIC
                                             : builder_calls_metric(builder);
    graph->has_exact_calls = !stats->has_untimed_callers;

    add_vertices(&conversion);
    key_table_reserve(&graph->calls, stats->callers.count);
    for (size_t i = 0; i < stats->entries.count; i++)
        if (conversion.vertices[stats->entries.items[i].key] != NO_KEY)
            add_entry(&conversion, &stats->entries.items[i],
                      i ? stats->entries.items[i - 1].callers_end : 0);
    free(conversion.callee_time);
    free(conversion.vertices);
    buffer_free(&conversion.name);

    if (conversion.is_sampled) {
        load_set_version(load, "sampled");
    } else if (stats->has_untimed_callers) {
        load_set_version(load, "from Python's 'profile' module");
        builder_detail(
            builder, ROOT_NODE,
            &(struct detail_spec){SPAN("callers estimated"), DETAIL_ANY,
                                  SPAN("time is shared among callers in proportion to their calls"),
                                  .is_caveat = true});
    }
}

static bool load_pstats(struct load *load)
{
    struct stats stats = {0};
    struct call_graph graph = {.builder = load->builder};
    bool loaded = stats_read(load, &stats);
    if (loaded)
        convert(load, &stats, &graph);
    stats_free(&stats);
    input_drop_all(load->input);
    if (loaded)
        call_graph_build(&graph);
    call_graph_free(&graph);
    return loaded;
}

static enum bid bid(const struct head *head)
{
    return stats_recognise(*head) ? BID_MAGIC : BID_NO;
}

const struct loader loader_pstats = {
    .name = "pstats",
    .summary = "call graphs from Python's cProfile, profile, yappi and sampling profiler",
    .bid = bid,
    .load = load_pstats,
};
