#include "loaders/formats/v8/profile.h"

#include <inttypes.h>

frame_id v8_frame(struct builder *builder, struct function_spec function)
{
    if (span_equal(function.name, SPAN("(root)")))
        return NO_FRAME;
    if (!function.name.size)
        function.name = SPAN("(anonymous)");
    if (span_equal(function.name, SPAN("(idle)")) && !function.file.size)
        function.flags = FUNCTION_IDLE;
    return builder_function(builder, &function);
}

/* Most nodes repeat a function, and one look-up of its whole description is faster than
 * interning its parts. */
static frame_id recall_frame(struct v8_profile *profile, struct builder *builder,
                             const struct function_spec *function)
{
    uint32_t numbers[] = {function->line, (uint32_t)function->discriminator,
                          (uint32_t)function->name.size};
    struct buffer *description = &profile->description;
    description->size = 0;
    buffer_add(description, (struct span){(const char *)numbers, sizeof numbers});
    buffer_add(description, function->name);
    buffer_add(description, function->file);
    uint32_t known = string_table_intern(&profile->descriptions, buffer_span(description));
    if (known == profile->frames.count)
        array_push(&profile->frames, v8_frame(builder, *function));
    return profile->frames.items[known];
}

static bool read_index(struct json *json, const struct json_value *value, const char *what,
                       struct id_tree *tree, uint32_t *index)
{
    int64_t id;
    if (!json_expect_number(json, value, what, 0, &id))
        return false;
    *index = id_tree_index(tree, id);
    return true;
}

static bool read_links(struct json *json, const struct json_value *node, struct id_tree *tree,
                       uint32_t index)
{
    uint32_t other;
    const struct json_value *children = json_get(node, V8_CHILDREN);
    JSON_FOR_EACH (child, children)
        if (!read_index(json, child, "children", tree, &other) ||
            !id_tree_link(tree, index, other, json, child))
            return false;
    const struct json_value *parent = json_get(node, V8_PARENT);
    return !parent || (read_index(json, parent, "parent", tree, &other) &&
                       id_tree_link(tree, other, index, json, parent));
}

bool v8_read_node(struct json *json, const struct json_value *item, void *context)
{
    struct id_tree *tree = &((struct v8_profile *)context)->tree;
    const struct json_value *call_frame = json_get(item, V8_CALL_FRAME);
    if (!json_is(call_frame, JSON_OBJECT))
        return json_fail(json, item, "expected a node with a 'callFrame'");
    int64_t id;
    if (!json_expect_member(json, item, V8_ID, 0, &id))
        return false;
    struct function_spec function = {
        .name = json_text(json_get(call_frame, V8_FUNCTION_NAME)),
        .file = json_text(json_get(call_frame, V8_URL)),
        .line = json_ordinal(json_get(call_frame, V8_LINE), 0),
        .discriminator = json_ordinal(json_get(call_frame, V8_COLUMN), 0),
    };
    uint32_t index = id_tree_index(tree, id);
    const struct json_value *hits = json_get(item, V8_HIT_COUNT);
    return (!hits ||
            json_expect_number(json, hits, "hitCount", 0, &tree->nodes.items[index].count)) &&
           id_tree_define(tree, index, recall_frame(context, json->load->builder, &function), json,
                          item) &&
           read_links(json, item, tree, index);
}

bool v8_read_sample(struct json *json, const struct json_value *item, void *context)
{
    struct v8_profile *profile = context;
    uint32_t index;
    if (!read_index(json, item, "samples", &profile->tree, &index))
        return false;
    array_push(&profile->samples, index);
    return true;
}

bool v8_read_time(struct json *json, const struct json_value *item, void *context)
{
    struct v8_profile *profile = context;
    int64_t time;
    if (!json_expect_number(json, item, profile->has_timestamps ? "timestamps" : "timeDeltas",
                            MICROSECOND_DIGITS, &time))
        return false;
    array_push(&profile->times, time);
    return true;
}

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

/* A sample lasts until the next. Returns how many there were. */
static int64_t add_timed_samples(const struct v8_profile *profile, struct builder *builder,
                                 metric_id time, metric_id samples, int64_t *covered_until)
{
    const int64_t *times = profile->times.items;
    size_t count = profile->samples.count;
    int64_t added = 0;
    for (size_t i = 0; i < count; i++) {
        node_id node = profile->tree.nodes.items[profile->samples.items[i]].place;
        int64_t start = MAX(times[i], *covered_until), end = times[MIN(i + 1, count - 1)];
        if (node == NO_NODE || (times[i] < *covered_until && end <= start))
            continue;
        sample_id sample = builder_timed_sample(builder, node, profile->labels, start);
        builder_add_value(builder, sample, samples, 1);
        builder_add_value(builder, sample, time, end - start);
        added++;
    }
    *covered_until = MAX(*covered_until, times[count - 1]);
    return added;
}

/* Rounding the running sum makes the shares add up to the whole. */
static void share_duration(const struct v8_profile *profile, struct builder *builder,
                           metric_id metric, amount total)
{
    amount counted = 0;
    int64_t shared = 0;
    for (size_t i = 0; i < profile->tree.nodes.count; i++) {
        const struct id_node *node = &profile->tree.nodes.items[i];
        if (node->place == NO_NODE)
            continue;
        counted += (amount)node->count;
        int64_t due = (int64_t)((amount)profile->duration * counted / total);
        builder_add_value(builder, builder_sample(builder, node->place, profile->labels), metric,
                          due - shared);
        shared = due;
    }
}

static void match_lists(struct v8_profile *profile, struct load *load)
{
    size_t samples = profile->samples.count, times = profile->times.count;
    if (!times || times == samples || (profile->has_timestamps && times == samples + 1))
        return;
    load_incomplete(load, NOWHERE, "there are %zu samples but %zu times", samples, times);
    profile->samples.count = MIN(samples, times);
}

/* In most files hitCount disagrees with the list of samples, so it only stands in for that. */
static int64_t add_counts(struct v8_profile *profile, struct builder *builder, metric_id metric)
{
    struct id_node *nodes = profile->tree.nodes.items;
    for (size_t i = 0; i < profile->tree.nodes.count; i++)
        nodes[i].count = profile->samples.count ? 0 : MAX(nodes[i].count, 0);
    for (size_t i = 0; i < profile->samples.count; i++)
        nodes[profile->samples.items[i]].count++;
    int64_t total = 0;
    for (size_t i = 0; i < profile->tree.nodes.count; i++)
        if (nodes[i].place != NO_NODE &&
            builder_add_value(builder, builder_sample(builder, nodes[i].place, profile->labels),
                              metric, nodes[i].count))
            total += nodes[i].count;
    return total;
}

static void report_undefined(const struct v8_profile *profile, struct load *load)
{
    const struct id_node *undefined = id_tree_first_undefined(&profile->tree);
    size_t lost = 0;
    for (size_t i = 0; undefined && i < profile->samples.count; i++)
        lost += profile->tree.nodes.items[profile->samples.items[i]].place == NO_NODE;
    if (undefined)
        load_incomplete(load, NOWHERE,
                        "node %" PRId64 " is named but not defined; %zu samples were left out",
                        undefined->id, lost);
}

bool v8_build(struct v8_profile *profile, struct load *load, const char *time_name,
              int64_t *covered_until)
{
    struct builder *builder = load->builder;
    if (!id_tree_build(&profile->tree, load))
        return false;
    match_lists(profile, load);
    report_undefined(profile, load);
    bool has_times = profile->times.count && profile->samples.count;
    if (has_times && !settle_times(profile, load))
        return false;

    metric_id time = NO_METRIC;
    if (has_times || profile->duration > 0)
        time = builder_metric(builder, &(struct metric_spec){span_of(time_name), UNIT_NANOSECONDS});
    metric_id samples = builder_samples_metric(builder);
    int64_t total = has_times ? add_timed_samples(profile, builder, time, samples, covered_until)
                              : add_counts(profile, builder, samples);
    builder_count_samples(builder, samples, total);
    if (time != NO_METRIC)
        builder_count_samples(builder, time, total);
    if (time != NO_METRIC && total && !has_times)
        share_duration(profile, builder, time, (amount)total);
    return true;
}

void v8_free(struct v8_profile *profile)
{
    id_tree_free(&profile->tree);
    string_table_free(&profile->descriptions);
    array_free(&profile->frames);
    buffer_free(&profile->description);
    array_free(&profile->samples);
    array_free(&profile->times);
}
