#include "loaders/formats/pprof/types.h"

#include "model/base/limits.h"
#include <strings.h>

#define SECOND INT64_C(1000000000)

static bool is_among(struct span name, const char *names)
{
    for (struct span rest = span_of(names); rest.size;) {
        struct span word = span_take_word(&rest);
        if (word.size == name.size && strncasecmp(word.data, name.data, name.size) == 0)
            return true;
    }
    return false;
}

struct pprof_unit pprof_unit_named(struct span name)
{
    static const struct {
        const char *names;
        struct pprof_unit unit;
    } units[] = {
        {"ns nanosecond nanoseconds", {UNIT_NANOSECONDS, 1}},
        {"us μs µs microsecond microseconds", {UNIT_NANOSECONDS, 1000}},
        {"ms millisecond milliseconds", {UNIT_NANOSECONDS, 1000000}},
        {"s sec secs second seconds", {UNIT_NANOSECONDS, SECOND}},
        {"minute minutes", {UNIT_NANOSECONDS, 60 * SECOND}},
        {"hr hrs hour hours", {UNIT_NANOSECONDS, 3600 * SECOND}},
        {"b byte bytes", {UNIT_BYTES, 1}},
        {"kb kbyte kbytes kilobyte kilobytes", {UNIT_BYTES, 1 << 10}},
        {"mb mbyte mbytes megabyte megabytes", {UNIT_BYTES, 1 << 20}},
        {"gb gbyte gbytes gigabyte gigabytes", {UNIT_BYTES, 1 << 30}},
        {"tb tbyte tbytes terabyte terabytes", {UNIT_BYTES, INT64_C(1) << 40}},
        {"pb pbyte pbytes petabyte petabytes", {UNIT_BYTES, INT64_C(1) << 50}},
    };
    for (size_t i = 0; i < ARRAY_LEN(units); i++)
        if (is_among(name, units[i].names))
            return units[i].unit;
    return (struct pprof_unit){UNIT_COUNT, 1};
}

static void read_traits(const struct pprof_message *message, struct cursor body,
                        struct metric_spec *spec)
{
    uint64_t traits = wire_find_varint(body, PPROF_VALUE_TYPE_TRAITS);
    /* Exports of format version 1 have no traits, and unlike other writers' files no period. */
    if (!traits && !pprof_count(message, PPROF_PROFILE_PERIOD_TYPE) &&
        span_equal(spec->name, SPAN("calls")))
        traits = PPROF_METRIC_PER_NODE;
    spec->is_count =
        traits ? traits & PPROF_METRIC_IS_COUNT : is_among(spec->name, "count samples alloc-count");
    spec->per_node = traits & PPROF_METRIC_PER_NODE;
    spec->unweighted = traits & PPROF_METRIC_UNWEIGHTED;
    spec->in_milliseconds = traits & PPROF_METRIC_IN_MILLISECONDS;
    spec->family = pprof_string(message, body, wire_find_varint(body, PPROF_VALUE_TYPE_FAMILY));
}

/* Types of one name must not be added together, so the later ones are numbered. */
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
    /* An export has times in nanoseconds, so any other unit in it is the metric's own. */
    if (unit.factor != 1 && wire_find_varint(body, PPROF_VALUE_TYPE_TRAITS))
        unit = (struct pprof_unit){UNIT_COUNT, 1};
    bool has_fractions = span_equal(unit_name, SPAN(PPROF_UNIT_MILLIONTHS));
    struct metric_spec spec = {*name, unit.unit, .unit_unknown = !unit_name.size || has_fractions};
    if (unit.unit == UNIT_COUNT && !has_fractions && !span_equal(unit_name, SPAN("count")) &&
        !span_equal(unit_name, *name))
        spec.label = unit_name;
    if (!name->size)
        spec.name = SPAN("value");
    read_traits(message, body, &spec);
    metric_id metric = builder_new_metric(builder, spec);
    builder_count_samples(builder, metric,
                          (int64_t)wire_find_varint(body, PPROF_VALUE_TYPE_SAMPLE_COUNT));
    builder_count_old_samples(builder, metric,
                              (int64_t)wire_find_varint(body, PPROF_VALUE_TYPE_OLD_SAMPLE_COUNT));
    if (has_fractions)
        builder_allow_fractions(builder, metric);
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

metric_id pprof_counting_metric(const struct pprof_message *message, const struct builder *builder)
{
    const struct metrics *metrics = builder_metrics(builder);
    metric_id samples = metrics_find(metrics, "samples");
    if (samples == NO_METRIC || metrics->items[samples].unit != UNIT_COUNT ||
        metrics->items[samples].unit_unknown ||
        wire_find_varint(pprof_body(message, PPROF_PROFILE_SAMPLE_TYPE, 0),
                         PPROF_VALUE_TYPE_TRAITS))
        return NO_METRIC;
    return samples;
}

void pprof_count_samples(struct builder *builder, metric_id counting,
                         const int64_t counts[SIDE_COUNT])
{
    const metric_id sampled[] = {counting, metrics_find(builder_metrics(builder), "cpu")};
    for (size_t i = 0; i < ARRAY_LEN(sampled) && sampled[i] != NO_METRIC; i++) {
        builder_count_samples(builder, sampled[i], counts[SIDE_NEW]);
        builder_count_old_samples(builder, sampled[i], counts[SIDE_OLD]);
    }
}
