/* The metrics of a builder. */
#include "model/base/limits.h"
#include "model/builder/builder.h"

static metric_id metric_named(const struct metrics *metrics, struct span name)
{
    for (metric_id id = 0; id < metrics->count; id++)
        if (span_equal(span_of(metrics->items[id].name), name))
            return id;
    return NO_METRIC;
}

metric_id builder_metric(struct builder *builder, const struct metric_spec *spec)
{
    struct metrics *metrics = &builder->recording->metrics;
    if (span_find(spec->name, '\0'))
        error_set(&builder->failure,
                  "the name of a metric contains a NUL byte: the file is damaged");
    metric_id id = metric_named(metrics, spec->name);
    if (id != NO_METRIC && !metric_has_unit_of(&metrics->items[id], spec))
        error_set(&builder->failure,
                  "the metric '%.*s' has two different units, so its values cannot be added",
                  SPAN_ARG(spec->name));
    if (id != NO_METRIC)
        return id;
    if (metrics->count == LIMIT_METRICS) {
        error_set(&builder->failure, "the profile is past the limit of %d metrics", LIMIT_METRICS);
        return 0;
    }
    array_push(metrics, metric_new(spec));
    array_push(&builder->weights, (struct metric_weight){0});
    samples_add_metric(&builder->recording->samples);
    return (metric_id)metrics->count - 1;
}

metric_id builder_new_metric(struct builder *builder, struct metric_spec spec)
{
    struct buffer name = {0};
    struct span wanted = spec.name;
    for (int number = 2; metric_named(builder_metrics(builder), spec.name) != NO_METRIC; number++) {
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

metric_id builder_samples_metric(struct builder *builder)
{
    return builder_metric(builder, &(struct metric_spec){SPAN("samples"), .is_count = true});
}

void builder_set_default_metric(struct builder *builder, metric_id metric)
{
    builder->recording->metrics.default_id = metric;
}

void builder_deny_default_metric(struct builder *builder, const char *reason)
{
    struct metrics *metrics = &builder->recording->metrics;
    metrics->no_default = metrics->no_default ? metrics->no_default : xstrdup(reason);
}

static void add_count(int64_t *known, int64_t count)
{
    if (count < 0 || __builtin_add_overflow(*known, count, known))
        *known = 0;
}

void builder_count_samples(struct builder *builder, metric_id metric, int64_t count)
{
    add_count(&builder->recording->metrics.items[metric].sample_count[SIDE_NEW], count);
}

void builder_count_old_samples(struct builder *builder, metric_id metric, int64_t count)
{
    add_count(&builder->recording->metrics.items[metric].sample_count[SIDE_OLD], count);
}

bool builder_has_values(const struct builder *builder, metric_id metric)
{
    return builder->weights.items[metric].sides[SIDE_NEW] ||
           builder->weights.items[metric].sides[SIDE_OLD];
}

bool builder_fail_overflow(struct builder *builder, metric_id metric)
{
    return metric_fail_overflow(&builder_metrics(builder)->items[metric], &builder->failure);
}

bool builder_allow_fractions(struct builder *builder, metric_id metric)
{
    struct recording *recording = builder->recording;
    if (recording->metrics.items[metric].scale != 1)
        return true;
    recording->metrics.items[metric].scale = METRIC_FRACTION_SCALE;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        uint64_t *weight = &builder->weights.items[metric].sides[side];
        if (*weight > INT64_MAX / METRIC_FRACTION_SCALE)
            return builder_fail_overflow(builder, metric);
        *weight *= METRIC_FRACTION_SCALE;
    }
    for (sample_id sample = 0; sample < recording->samples.count; sample++)
        recording->samples.values.items[metric][sample] *= METRIC_FRACTION_SCALE;
    for (size_t i = 0; i < recording->runs.count; i++) {
        struct graph *graph = recording->runs.items[i].graph;
        if (graph && !graph_scale(graph, metric, METRIC_FRACTION_SCALE))
            return builder_fail_overflow(builder, metric);
    }
    return true;
}
