#include "loaders/pprof/types.h"

#include "model/base/limits.h"

#define SECOND INT64_C(1000000000)

struct pprof_unit pprof_unit_named(struct span name)
{
    static const struct {
        const char *name;
        struct pprof_unit unit;
    } units[] = {
        {"nanosecond", {UNIT_NANOSECONDS, 1}},
        {"microsecond", {UNIT_NANOSECONDS, 1000}},
        {"millisecond", {UNIT_NANOSECONDS, 1000000}},
        {"second", {UNIT_NANOSECONDS, SECOND}},
        {"minute", {UNIT_NANOSECONDS, 60 * SECOND}},
        {"hour", {UNIT_NANOSECONDS, 3600 * SECOND}},
        {"byte", {UNIT_BYTES, 1}},
        {"kilobyte", {UNIT_BYTES, 1 << 10}},
        {"megabyte", {UNIT_BYTES, 1 << 20}},
    };
    if (span_equal(name, SPAN("ns")))
        return units[0].unit;
    span_take_suffix(&name, SPAN("s"));
    for (size_t i = 0; i < ARRAY_LEN(units); i++)
        if (span_equal(name, span_of(units[i].name)))
            return units[i].unit;
    return (struct pprof_unit){UNIT_COUNT, 1};
}

/* Types of one name must not be added together, so the later ones are numbered. */
static void add_new_metric(struct builder *builder, struct metric_spec spec)
{
    struct buffer name = {0};
    struct span wanted = spec.name.size ? spec.name : SPAN("value");
    size_t known = builder->profile->measures.count;
    for (int number = 1; builder->profile->measures.count == known; number++) {
        name.size = 0;
        buffer_add(&name, wanted);
        if (number > 1)
            buffer_printf(&name, "-%d", number);
        spec.name = buffer_span(&name);
        builder_metric(builder, &spec);
    }
    buffer_free(&name);
}

static int64_t add_metric(const struct pprof_message *message, struct cursor body,
                          struct builder *builder, struct span *name)
{
    uint64_t values[PPROF_VALUE_TYPE_UNIT + 1];
    wire_read_varints(body, values, PPROF_VALUE_TYPE_UNIT);
    *name = pprof_string(message, body, values[PPROF_VALUE_TYPE_TYPE]);
    struct span unit_name = pprof_string(message, body, values[PPROF_VALUE_TYPE_UNIT]);
    if (span_find(*name, '\0'))
        return cursor_fail(&body, "the name of this sample type holds a NUL");
    struct pprof_unit unit = pprof_unit_named(unit_name);
    bool has_fractions = span_equal(unit_name, SPAN(PPROF_UNIT_MILLIONTHS));
    struct metric_spec spec = {*name, unit.unit, .unit_unknown = !unit_name.size || has_fractions};
    if (unit.unit == UNIT_COUNT && !has_fractions && !span_equal(unit_name, SPAN("count")) &&
        !span_equal(unit_name, *name))
        spec.label = unit_name;
    add_new_metric(builder, spec);
    if (has_fractions)
        builder_allow_fractions(builder, (metric_id)builder->profile->measures.count - 1);
    return unit.factor;
}

int64_t *pprof_add_metrics(const struct pprof_message *message, struct builder *builder)
{
    size_t count = pprof_count(message, PPROF_PROFILE_SAMPLE_TYPE);
    if (count > LIMIT_METRICS) {
        struct cursor excess = pprof_body(message, PPROF_PROFILE_SAMPLE_TYPE, LIMIT_METRICS);
        cursor_fail(&excess, "the profile is past the limit of %d metrics", LIMIT_METRICS);
        return NULL;
    }
    struct span preferred = pprof_string(message, message->file,
                                         pprof_number(message, PPROF_PROFILE_DEFAULT_SAMPLE_TYPE));
    int64_t *factors = xmalloc(count, sizeof *factors);
    bool has_default = false;
    for (metric_id id = 0; id < count && cursor_ok(&message->file); id++) {
        struct span name;
        factors[id] =
            add_metric(message, pprof_body(message, PPROF_PROFILE_SAMPLE_TYPE, id), builder, &name);
        if (!has_default)
            builder_set_default_metric(builder, id);
        has_default |= preferred.size && span_equal(name, preferred);
    }
    return factors;
}

void pprof_count_samples(struct builder *builder)
{
    const struct profile *profile = builder->profile;
    metric_id samples = profile_find_metric(profile, "samples");
    if (samples == NO_METRIC || profile_metric(profile, samples)->unit != UNIT_COUNT ||
        profile_metric(profile, samples)->unit_unknown)
        return;
    const struct column *column = profile_column(profile, samples, SIDE_NEW);
    int64_t count = 0;
    for (node_id node = 0; node < profile->node_count; node++)
        count += column->self[node];
    /* With negative values, the profile is a difference, and its sum counts nothing. */
    if ((uint64_t)count != column->weight)
        return;
    builder_count_samples(builder, samples, count);
    metric_id cpu = profile_find_metric(profile, "cpu");
    if (cpu != NO_METRIC)
        builder_count_samples(builder, cpu, count);
}
