/* The call graphs of Python's profilers: cProfile, profile, yappi and profiling.sampling. */
#include <math.h>

#include "loaders/formats/pstats/stats.h"
#include "model/base/number.h"
#include "model/call_graph/costs.h"

enum { SELF_SAMPLES, TOTAL_SAMPLES };

struct translation {
    const struct stats *stats;
    struct call_graph *graph;
    double interval; /* the nanoseconds that a sample stands for */
    bool is_sampled;
    metric_id time, count; /* the count is of samples or of calls, or NO_METRIC */
    vertex_id *vertices;   /* by key; NO_KEY for one that is left out */
    int64_t *time_below;   /* by vertex: what all its calls cost together */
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

/* A sampler gives the line that was running, and the others a function's first. */
static frame_id frame_of(struct translation *to, const struct stats_key *key)
{
    struct builder *builder = to->graph->builder;
    bool is_built_in = !key->line && span_equal(key->file, SPAN("~"));
    struct function_spec function = {without_address(key->name, &to->name),
                                     is_built_in ? SPAN("") : key->file,
                                     .line = to->is_sampled ? 0 : key->line};
    frame_id frame = builder_function(builder, &function);
    return to->is_sampled ? builder_site(builder, frame, &(struct site_spec){key->line}) : frame;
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

/* Where only counts were recorded they share the time, as far as each caller has any to give. */
static int64_t time_of_calls(const struct translation *to, const struct stats_entry *callee,
                             const struct stats_caller *caller)
{
    if (to->is_sampled)
        return nearest_stored((amount)caller->count * to->interval);
    if (!to->stats->has_untimed_callers)
        return caller->total;
    int64_t share = share_of_total(callee, caller->count, all_calls(callee));
    return MIN(share, to->time_below[to->vertices[caller->key]]);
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
static struct stats_caller add_callers(struct translation *to, const struct stats_entry *entry,
                                       size_t first)
{
    struct stats_caller sum = {0};
    vertex_id callee = to->vertices[entry->key];
    for (size_t i = first; i < entry->callers_end; i++)
        key_table_prefetch(&to->graph->calls,
                           key_of_pair(to->vertices[to->stats->callers.items[i].key], callee));
    for (size_t i = first; i < entry->callers_end; i++) {
        const struct stats_caller *caller = &to->stats->callers.items[i];
        if (to->vertices[caller->key] == NO_KEY)
            continue;
        int64_t time = time_of_calls(to, entry, caller);
        call_id call = call_graph_call(to->graph, to->vertices[caller->key], callee);
        call_graph_add_inclusive(to->graph, call, to->time, time);
        if (to->count != NO_METRIC)
            call_graph_add_inclusive(to->graph, call, to->count, caller->count);
        sum.count = saturating_sum(sum.count, caller->count);
        sum.total = saturating_sum(sum.total, MAX(time, 0));
    }
    return sum;
}

static void add_entry(struct translation *to, const struct stats_entry *entry, size_t first_caller)
{
    struct call_graph *graph = to->graph;
    vertex_id vertex = to->vertices[entry->key];
    struct stats_caller callers = add_callers(to, entry, first_caller);
    call_graph_add_self(graph, vertex, to->time, entry->self);
    /* pyinstrument's totals count each turn of a recursion again, so they are worked out instead.
     */
    if (to->count == NO_METRIC)
        return;
    call_graph_add_total(graph, vertex, to->time, entry->total);
    if (to->is_sampled) {
        call_graph_add_self(graph, vertex, to->count, entry->counts[SELF_SAMPLES]);
        call_graph_add_total(graph, vertex, to->count, entry->counts[TOTAL_SAMPLES]);
        builder_count_samples(graph->builder, to->count, entry->counts[SELF_SAMPLES]);
        builder_count_samples(graph->builder, to->time, entry->counts[SELF_SAMPLES]);
    } else {
        call_graph_add_self(graph, vertex, to->count, all_calls(entry));
        call_graph_add_entering(graph, vertex, to->time, time_as_root(entry, &callers));
        int64_t recursive = all_calls(entry) - primitive_calls(entry);
        if (recursive)
            call_graph_add_detail(graph, vertex,
                                  &(struct detail_spec){SPAN("recursive calls in all"), DETAIL_SUM,
                                                        .number = recursive});
    }
}

static void add_vertices(struct translation *to)
{
    const struct stats *stats = to->stats;
    to->vertices = xmalloc(stats->keys.count, sizeof *to->vertices);
    for (size_t i = 0; i < stats->keys.count; i++) {
        const struct stats_key *key = &stats->keys.items[i];
        to->vertices[i] = is_profiler_root(stats, key)
                              ? NO_KEY
                              : call_graph_vertex(to->graph, frame_of(to, key), 0);
    }
    to->time_below = xcalloc(to->graph->vertices.keys.count, sizeof *to->time_below);
    for (size_t i = 0; i < stats->entries.count; i++) {
        const struct stats_entry *entry = &stats->entries.items[i];
        vertex_id vertex = to->vertices[entry->key];
        if (vertex != NO_KEY && entry->total > entry->self)
            to->time_below[vertex] =
                saturating_sum(to->time_below[vertex], saturating_sum(entry->total, -entry->self));
    }
}

static void translate(struct load *load, const struct stats *stats, struct call_graph *graph)
{
    struct builder *builder = load->builder;
    struct translation to = {stats, graph, common_interval(stats)};
    /* The mark comes last, so a file that was cut has lost it. */
    to.is_sampled = stats->is_marked_sampled || (stats->has_untimed_callers && to.interval > 0);
    to.time = builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    to.count = to.is_sampled         ? builder_samples_metric(builder)
               : stats->lacks_counts ? NO_METRIC
                                     : builder_calls_metric(builder);
    graph->has_exact_calls = !stats->has_untimed_callers;

    add_vertices(&to);
    key_table_reserve(&graph->calls, stats->callers.count);
    for (size_t i = 0; i < stats->entries.count; i++)
        if (to.vertices[stats->entries.items[i].key] != NO_KEY)
            add_entry(&to, &stats->entries.items[i],
                      i ? stats->entries.items[i - 1].callers_end : 0);
    free(to.time_below);
    free(to.vertices);
    buffer_free(&to.name);

    if (to.is_sampled) {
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
        translate(load, &stats, &graph);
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
