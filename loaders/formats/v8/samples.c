/* From the nodes, samples and times of a V8 CPU profile to costs. */
#include <inttypes.h>

#include "loaders/formats/v8/profile.h"

/* Turns the times into moments. A sample that was written out of order gets that of the latest
 * before it, yet its negative distance stays in the sum, or the clock would drift. */
static bool settle_times(struct v8_profile *profile, struct load *load)
{
    int64_t *times = profile->times.items, clock = profile->start;
    for (size_t i = 0; i < profile->samples.count; i++) {
        if (__builtin_add_overflow(profile->has_timestamps ? 0 : clock, times[i], &clock) ||
            (i && __builtin_sub_overflow(clock, times[0], &(int64_t){0})))
            return error_set(&load->error, "the time of sample %zu is past the limit of 2^63 ns",
                             i + 1);
        times[i] = i ? MAX(clock, times[i - 1]) : clock;
    }
    return true;
}

/* A walk over the costs of a profile, which is made twice if it has lines. */
struct walk {
    struct v8_profile *profile;
    struct builder *builder;
    metric_id metrics[V8_METRIC_COUNT];
    int64_t covered_until;
    bool only_announces;
};

static void visit(const struct walk *walk, uint32_t node, int64_t time, int64_t count,
                  int64_t length)
{
    struct v8_profile *profile = walk->profile;
    struct v8_cost cost = {node,
                           profile->tree.nodes.items[node].place,
                           profile->labels,
                           time,
                           {[V8_METRIC_SAMPLES] = count, [V8_METRIC_TIME] = length}};
    if (walk->only_announces)
        v8_lines_announce(&profile->lines, &cost);
    else
        v8_lines_charge(&profile->lines, &cost, walk->builder, walk->metrics);
}

/* A sample lasts until the next. Returns how many there were. */
static int64_t walk_timed_samples(const struct walk *walk)
{
    const struct v8_profile *profile = walk->profile;
    const int64_t *times = profile->times.items;
    size_t count = profile->samples.count;
    int64_t visited = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = profile->samples.items[i];
        int64_t start = MAX(times[i], walk->covered_until), end = times[MIN(i + 1, count - 1)];
        if (profile->tree.nodes.items[node].place == NO_NODE ||
            (times[i] < walk->covered_until && end <= start))
            continue;
        visit(walk, node, start, 1, end - start);
        visited++;
    }
    return visited;
}

/* Shares the duration among the counts of the nodes, and returns their sum. Rounding the running
 * sum makes the shares add up to the whole. */
static int64_t walk_counts(const struct walk *walk)
{
    const struct v8_profile *profile = walk->profile;
    const struct id_node *nodes = profile->tree.nodes.items;
    int64_t total = 0, counted = 0, shared = 0;
    for (size_t i = 0; i < profile->tree.nodes.count; i++)
        total = saturating_sum(total, nodes[i].count);
    for (uint32_t i = 0; i < profile->tree.nodes.count; i++) {
        if (!nodes[i].count)
            continue;
        counted = saturating_sum(counted, nodes[i].count);
        int64_t due = scale_down(MAX(profile->duration, 0), counted, total);
        visit(walk, i, NO_TIME, nodes[i].count, due - shared);
        shared = due;
    }
    return total;
}

static void match_lists(struct v8_profile *profile, struct load *load)
{
    size_t samples = profile->samples.count, times = profile->times.count;
    if (!times || times == samples || (profile->has_timestamps && times == samples + 1))
        return;
    load_incomplete(load, NOWHERE, "there are %zu samples but %zu timestamps", samples, times);
    profile->samples.count = MIN(samples, times);
}

/* In most files hitCount disagrees with the list of samples, so it only stands in for that. */
static void settle_counts(struct v8_profile *profile)
{
    struct id_node *nodes = profile->tree.nodes.items;
    for (size_t i = 0; i < profile->tree.nodes.count; i++)
        nodes[i].count = profile->samples.count ? 0 : MAX(nodes[i].count, 0);
    for (size_t i = 0; i < profile->samples.count; i++) {
        struct id_node *node = &nodes[profile->samples.items[i]];
        node->count += node->place != NO_NODE;
    }
}

static void report_undefined(const struct v8_profile *profile, struct load *load)
{
    const struct id_node *undefined = id_tree_first_undefined(&profile->tree);
    size_t lost = 0;
    for (size_t i = 0; undefined && i < profile->samples.count; i++)
        lost += profile->tree.nodes.items[profile->samples.items[i]].place == NO_NODE;
    if (undefined)
        load_incomplete(load, NOWHERE,
                        "node %" PRId64 " is used but not defined; %zu samples were left out",
                        undefined->id, lost);
}

bool v8_build(struct v8_profile *profile, struct load *load, const char *time_name,
              int64_t *covered_until)
{
    struct builder *builder = load->builder;
    if (!v8_place_nodes(profile, load))
        return false;
    match_lists(profile, load);
    report_undefined(profile, load);
    bool has_times = profile->times.count && profile->samples.count;
    if (has_times && !settle_times(profile, load))
        return false;
    if (!has_times)
        settle_counts(profile);

    metric_id time = NO_METRIC;
    if (has_times || profile->duration > 0)
        time = builder_metric(builder, &(struct metric_spec){span_of(time_name), UNIT_NANOSECONDS});
    metric_id samples = builder_samples_metric(builder);
    struct walk walk = {profile,
                        builder,
                        {[V8_METRIC_SAMPLES] = samples, [V8_METRIC_TIME] = time},
                        *covered_until,
                        .only_announces = true};
    int64_t (*walk_costs)(const struct walk *) = has_times ? walk_timed_samples : walk_counts;
    if (profile->lines.list.count)
        walk_costs(&walk);
    walk.only_announces = false;
    int64_t total = walk_costs(&walk);
    builder_count_samples(builder, samples, total);
    if (time != NO_METRIC)
        builder_count_samples(builder, time, total);
    if (has_times)
        *covered_until = MAX(*covered_until, profile->times.items[profile->samples.count - 1]);
    return true;
}
