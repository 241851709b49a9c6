#include "model/builder/builder.h"

#include "model/base/limits.h"
#include "model/base/number.h"
#include "model/builder/preorder.h"

enum { FIRST_NODE_CAPACITY = 256 };

static void resize_values(int64_t **values, size_t old_count, size_t count)
{
    *values = xrealloc(*values, count, sizeof **values);
    memset(*values + old_count, 0, (count - old_count) * sizeof **values);
}

static void grow_nodes(struct builder *builder)
{
    struct profile *profile = builder->profile;
    size_t old_capacity = builder->node_capacity;
    builder->node_capacity += MAX(old_capacity / 2, FIRST_NODE_CAPACITY);
    profile->nodes = xrealloc(profile->nodes, builder->node_capacity, sizeof *profile->nodes);
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        for (enum side side = 0; side < profile->side_count; side++)
            resize_values(&profile_column(profile, metric, side)->self, old_capacity,
                          builder->node_capacity);
}

static node_id add_node(struct builder *builder, node_id parent, frame_id frame)
{
    struct profile *profile = builder->profile;
    if (profile->node_count == LIMIT_NODES) {
        error_set(&builder->failure, "the tree is past the limit of 2^31 nodes");
        return parent;
    }
    if (profile->node_count == builder->node_capacity)
        grow_nodes(builder);
    profile->nodes[profile->node_count] = (struct node){parent, frame};
    return profile->node_count++;
}

static struct builder *builder_with(struct symbols *symbols)
{
    struct builder *builder = xcalloc(1, sizeof *builder);
    builder->profile = xcalloc(1, sizeof *builder->profile);
    builder->profile->references = 1;
    builder->profile->symbols = symbols;
    builder->profile->side_count = 1;
    add_node(builder, ROOT_NODE, NO_FRAME);
    return builder;
}

struct builder *builder_new(void)
{
    return builder_with(symbols_new());
}

struct builder *builder_new_sharing(struct symbols *symbols)
{
    return builder_with(symbols_share(symbols));
}

void builder_free(struct builder *builder)
{
    if (!builder)
        return;
    profile_release(builder->profile);
    hash_index_free(&builder->children);
    free(builder);
}

static void sum_grand_totals(struct profile *profile)
{
    for (metric_id metric = 0; metric < profile->measures.count; metric++) {
        for (enum side side = 0; side < profile->side_count; side++) {
            const int64_t *self = profile_column(profile, metric, side)->self;
            int64_t sum = 0;
            for (node_id node = 0; node < profile->node_count; node++)
                sum += self[node];
            profile->measures.items[metric].metric.grand_total[side] = sum;
        }
    }
}

struct profile *builder_finish(struct builder *builder, struct error *error)
{
    struct profile *profile = NULL;
    hash_index_free(&builder->children);
    if (!builder->profile->measures.count)
        builder_metric(builder, &(struct metric_spec){.name = SPAN("samples")});
    if (error_is_set(&builder->failure)) {
        *error = builder->failure;
    } else if (preorder_arrange(builder->profile, error)) {
        profile = profile_share(builder->profile);
        details_seal(&profile->details);
        sum_grand_totals(profile);
    }
    builder_free(builder);
    return profile;
}

static void open_column(struct builder *builder, struct column *column)
{
    column->self = xcalloc(builder->node_capacity, sizeof *column->self);
    if (builder->graph_capacity)
        column->graph = xcalloc(builder->graph_capacity, sizeof *column->graph);
}

metric_id builder_metric(struct builder *builder, const struct metric_spec *spec)
{
    struct profile *profile = builder->profile;
    metric_id count = (metric_id)profile->measures.count;
    if (span_find(spec->name, '\0'))
        error_set(&builder->failure, "the name of a metric holds a NUL: the file is damaged");
    for (metric_id id = 0; id < count; id++)
        if (span_equal(span_of(profile_metric(profile, id)->name), spec->name))
            return id;
    if (count == LIMIT_METRICS) {
        error_set(&builder->failure, "the profile is past the limit of %d metrics", LIMIT_METRICS);
        return 0;
    }
    array_push(&profile->measures, (struct measure){.metric = metric_new(spec)});
    for (enum side side = 0; side < profile->side_count; side++)
        open_column(builder, profile_column(profile, count, side));
    return count;
}

void builder_set_default_metric(struct builder *builder, metric_id metric)
{
    builder->profile->default_metric = metric;
}

void builder_count_samples(struct builder *builder, metric_id metric, int64_t count)
{
    int64_t *known = &builder->profile->measures.items[metric].metric.sample_count[SIDE_NEW];
    if (count < 0 || __builtin_add_overflow(*known, count, known))
        *known = 0;
}

void builder_make_diff(struct builder *builder)
{
    struct profile *profile = builder->profile;
    if (profile_is_diff(profile))
        return;
    profile->side_count = SIDE_COUNT;
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        open_column(builder, profile_column(profile, metric, SIDE_OLD));
}

bool builder_fail_overflow(struct builder *builder, metric_id id)
{
    const struct metric *metric = profile_metric(builder->profile, id);
    return error_set(&builder->failure, "the sum of '%s' overflows: it is past the limit of %s",
                     metric->name, metric->scale == 1 ? "2^63" : "2^63 millionths");
}

bool builder_allow_fractions(struct builder *builder, metric_id metric)
{
    struct profile *profile = builder->profile;
    struct measure *measure = &profile->measures.items[metric];
    if (measure->metric.scale != 1)
        return true;
    measure->metric.scale = METRIC_FRACTION_SCALE;
    for (enum side side = 0; side < profile->side_count; side++) {
        struct column *column = &measure->columns[side];
        if (column->weight > INT64_MAX / METRIC_FRACTION_SCALE)
            return builder_fail_overflow(builder, metric);
        column->weight *= METRIC_FRACTION_SCALE;
        for (node_id node = 0; node < profile->node_count; node++)
            column->self[node] *= METRIC_FRACTION_SCALE;
        for (size_t entry = 0; entry < profile->graph.keys.count; entry++)
            if (__builtin_mul_overflow(column->graph[entry], METRIC_FRACTION_SCALE,
                                       &column->graph[entry]))
                return builder_fail_overflow(builder, metric);
    }
    return true;
}

node_id builder_group(struct builder *builder, struct span name)
{
    struct function_spec group = {.name = name, .flags = FUNCTION_GROUP};
    return builder_child(builder, ROOT_NODE, builder_function(builder, &group));
}

node_id builder_later_child(struct builder *builder, node_id parent, frame_id frame)
{
    const struct profile *profile = builder->profile;
    if (parent + 1 == profile->node_count)
        return add_node(builder, parent, frame);
    struct hash_probe probe =
        hash_index_probe(&builder->children, hash_number(key_of_pair(parent, frame)));
    node_id child;
    while (hash_probe_next(&probe, &child))
        if (profile->nodes[child].parent == parent && profile->nodes[child].frame == frame)
            return child;
    child = add_node(builder, parent, frame);
    hash_probe_insert(&probe, child);
    return child;
}

node_id builder_append(struct builder *builder, node_id parent, frame_id frame)
{
    builder->profile->repeats_siblings = true;
    return add_node(builder, parent, frame);
}

bool builder_weigh(struct builder *builder, metric_id metric, enum side side, uint64_t weight)
{
    struct column *column = profile_column(builder->profile, metric, side);
    if (weight > INT64_MAX - column->weight)
        return builder_fail_overflow(builder, metric);
    column->weight += weight;
    return true;
}

bool builder_add(struct builder *builder, node_id node, metric_id metric, int64_t value)
{
    return builder_add_to_side(builder, node, metric, SIDE_NEW, value);
}

bool builder_add_to_side(struct builder *builder, node_id node, metric_id metric, enum side side,
                         int64_t value)
{
    if (!builder_weigh(builder, metric, side, magnitude(value)))
        return false;
    profile_column(builder->profile, metric, side)->self[node] += value;
    return true;
}

uint32_t builder_graph_entry(struct builder *builder, frame_id caller, frame_id callee)
{
    struct profile *profile = builder->profile;
    profile->has_graph = true;
    uint32_t entry = key_table_intern(&profile->graph, key_of_pair(caller, callee));
    if (entry == builder->graph_capacity) {
        builder->graph_capacity = profile->graph.keys.capacity;
        for (metric_id m = 0; m < profile->measures.count; m++)
            for (enum side s = 0; s < profile->side_count; s++)
                resize_values(&profile_column(profile, m, s)->graph, entry,
                              builder->graph_capacity);
    }
    return entry;
}

bool builder_add_to_graph(struct builder *builder, uint32_t entry, metric_id metric, enum side side,
                          int64_t value)
{
    int64_t *sum = &profile_column(builder->profile, metric, side)->graph[entry];
    return !__builtin_add_overflow(*sum, value, sum) || builder_fail_overflow(builder, metric);
}

void builder_detail(struct builder *builder, node_id node, const struct detail_spec *spec)
{
    struct symbols *symbols = builder->profile->symbols;
    struct detail detail = {
        .rule = (uint8_t)spec->rule,
        .unit = (uint8_t)spec->unit,
        .internal = spec->internal,
        .number = spec->number,
        .weight = spec->weight,
    };
    detail.key = symbols_intern_string(symbols, spec->key);
    detail.text = symbols_intern_string(symbols, spec->text);
    details_add(&builder->profile->details, node, &detail);
}
