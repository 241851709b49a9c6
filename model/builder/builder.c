#include "model/builder/builder.h"

#include "model/base/limits.h"
#include "model/base/number.h"
#include "model/builder/preorder.h"

enum { FIRST_NODE_CAPACITY = 256, PREFETCH_DISTANCE = 64 };

static void resize_values(int64_t **values, size_t old_count, size_t count)
{
    *values = xrealloc(*values, count, sizeof **values);
    memset(*values + old_count, 0, (count - old_count) * sizeof **values);
}

void builder_reserve(struct builder *builder, size_t node_count)
{
    struct profile *profile = builder->profile;
    size_t old_capacity = builder->node_capacity;
    if (node_count <= old_capacity)
        return;
    builder->node_capacity =
        MAX(node_count, MAX(old_capacity + old_capacity / 2, FIRST_NODE_CAPACITY));
    profile->nodes = xrealloc(profile->nodes, builder->node_capacity, sizeof *profile->nodes);
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        for (enum side side = 0; side < profile->side_count; side++)
            resize_values(&profile_column(profile, metric, side)->self, old_capacity,
                          builder->node_capacity);
}

node_id builder_new_child(struct builder *builder, node_id parent, frame_id frame)
{
    struct profile *profile = builder->profile;
    if (profile->node_count == LIMIT_NODES) {
        error_set(&builder->failure, "the tree is past the limit of 2^31 nodes");
        return parent;
    }
    if (profile->node_count == builder->node_capacity)
        builder_reserve(builder, builder->node_capacity + 1);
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
    builder_new_child(builder, ROOT_NODE, NO_FRAME);
    return builder;
}

struct builder *builder_new(const struct renames *renames)
{
    struct builder *builder = builder_with(symbols_new());
    builder->renames = renames;
    return builder;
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
    namer_free(&builder->namer);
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
    if (!namer_ok(&builder->namer, &builder->failure) || error_is_set(&builder->failure)) {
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

static metric_id metric_named(const struct profile *profile, struct span name)
{
    for (metric_id id = 0; id < profile->measures.count; id++)
        if (span_equal(span_of(profile_metric(profile, id)->name), name))
            return id;
    return NO_METRIC;
}

metric_id builder_metric(struct builder *builder, const struct metric_spec *spec)
{
    struct profile *profile = builder->profile;
    metric_id count = (metric_id)profile->measures.count;
    if (span_find(spec->name, '\0'))
        error_set(&builder->failure, "the name of a metric holds a NUL: the file is damaged");
    metric_id id = metric_named(profile, spec->name);
    if (id != NO_METRIC && !metric_has_unit_of(profile_metric(profile, id), spec))
        error_set(&builder->failure, "the metric '%.*s' comes in two units, which cannot be added",
                  SPAN_ARG(spec->name));
    if (id != NO_METRIC)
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

metric_id builder_new_metric(struct builder *builder, struct metric_spec spec)
{
    struct buffer name = {0};
    struct span wanted = spec.name;
    for (int number = 2; metric_named(builder->profile, spec.name) != NO_METRIC; number++) {
        name.size = 0;
        buffer_add(&name, wanted);
        buffer_printf(&name, "-%d", number);
        spec.name = spec.family = buffer_span(&name);
    }
    metric_id id = builder_metric(builder, &spec);
    buffer_free(&name);
    return id;
}

metric_id builder_calls_metric(struct builder *builder)
{
    return builder_metric(builder, &(struct metric_spec){SPAN("calls"), .per_node = true});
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

frame_id builder_function(struct builder *builder, const struct function_spec *spec)
{
    struct symbols *symbols = builder->profile->symbols;
    if (spec->flags & FUNCTION_KIND_FLAGS)
        return symbols_intern_function(symbols, spec);
    struct span written =
        builder->renames ? name_renamed(&builder->namer, builder->renames, spec->name) : spec->name;
    builder->has_renamed |= written.data != spec->name.data;
    struct function_spec function = *spec;
    function.name = name_stable(&builder->namer, written);
    frame_id frame = symbols_intern_function(symbols, &function);
    return function.name.size == written.size
               ? frame
               : symbols_intern_site(symbols, frame, &(struct site_spec){.variant = written});
}

node_id builder_group(struct builder *builder, struct span name)
{
    struct function_spec group = {.name = name, .flags = FUNCTION_GROUP};
    return builder_child(builder, ROOT_NODE, builder_function(builder, &group));
}

static uint64_t hash_child(struct node child)
{
    return hash_number(key_of_pair(child.parent, child.frame));
}

static inline bool find_indexed(const struct profile *profile, struct hash_probe *probe,
                                struct node wanted, node_id *child)
{
    while (hash_probe_next(probe, child))
        if (profile_node_is(profile, *child, wanted))
            return true;
    return false;
}

/* Of siblings that repeat a frame, only the first is entered. */
static void index_children(struct builder *builder, node_id until)
{
    const struct profile *profile = builder->profile;
    struct hash_index *index = &builder->children;
    size_t count = index->count;
    for (node_id node = builder->indexed_until; node < until; node++)
        count += profile->nodes[node].parent + 1 < node;
    hash_index_reserve(index, count);
    for (node_id node = builder->indexed_until; node < until; node++) {
        node_id ahead = node + PREFETCH_DISTANCE, known;
        if (ahead < until && profile->nodes[ahead].parent + 1 < ahead)
            __builtin_prefetch(
                &index->slots[hash_index_look(index, hash_child(profile->nodes[ahead])).slot]);
        if (profile->nodes[node].parent + 1 >= node)
            continue;
        struct hash_probe probe = hash_index_probe(index, hash_child(profile->nodes[node]));
        if (!find_indexed(profile, &probe, profile->nodes[node], &known))
            hash_probe_insert(&probe, node);
    }
    builder->indexed_until = until;
}

node_id builder_find_child(struct builder *builder, node_id parent, frame_id frame, node_id until)
{
    struct node wanted = {parent, frame};
    node_id child = parent + 1;
    if (child >= until)
        return NO_NODE;
    if (profile_node_is(builder->profile, child, wanted))
        return child;
    if (builder->indexed_until < until)
        index_children(builder, until);
    struct hash_probe probe = hash_index_probe(&builder->children, hash_child(wanted));
    return find_indexed(builder->profile, &probe, wanted, &child) ? child : NO_NODE;
}

node_id builder_later_child(struct builder *builder, node_id parent, frame_id frame)
{
    const struct profile *profile = builder->profile;
    node_id child = profile->node_count;
    if (parent + 1 < child) {
        if (builder->indexed_until < profile->node_count)
            index_children(builder, profile->node_count);
        struct node wanted = {parent, frame};
        struct hash_probe probe = hash_index_probe(&builder->children, hash_child(wanted));
        if (find_indexed(profile, &probe, wanted, &child))
            return child;
        hash_probe_insert(&probe, MIN(profile->node_count, LIMIT_NODES - 1));
    }
    builder->indexed_until += builder->indexed_until == profile->node_count;
    return builder_new_child(builder, parent, frame);
}

node_id builder_append(struct builder *builder, node_id parent, frame_id frame)
{
    builder->profile->repeats_siblings = true;
    return builder_new_child(builder, parent, frame);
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
    array_extend(&profile->graph_bounds, entry + 1, false);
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
        .is_caveat = spec->is_caveat,
        .number = spec->number,
        .weight = spec->weight,
    };
    detail.key = symbols_intern_string(symbols, spec->key);
    detail.text = symbols_intern_string(symbols, spec->text);
    details_add(&builder->profile->details, node, &detail);
}
