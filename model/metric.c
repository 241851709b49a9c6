#include "model/metric.h"

#include "model/base/memory.h"

struct metric metric_new(const struct metric_spec *spec)
{
    return (struct metric){
        .name = span_copy(spec->name),
        .label = span_copy(spec->label),
        .family = span_copy(spec->family.size ? spec->family : spec->name),
        .unit = spec->unit,
        .unit_unknown = spec->unit_unknown,
        .per_node = span_equal(spec->name, SPAN(METRIC_CALLS)),
        .scale = 1,
    };
}

struct metric_spec metric_spec_of(const struct metric *metric)
{
    return (struct metric_spec){span_of(metric->name), metric->unit, span_of(metric->label),
                                span_of(metric->family), metric->unit_unknown};
}

void metric_free(struct metric *metric)
{
    free(metric->name);
    free(metric->label);
    free(metric->family);
}

const char *metric_unit_name(const struct metric *metric)
{
    if (metric->unit == UNIT_NANOSECONDS)
        return "ns";
    if (metric->unit == UNIT_BYTES)
        return "bytes";
    return metric->label[0] ? metric->label : "count";
}

static void add_label(struct buffer *out, const struct metric *metric, amount value)
{
    if (metric->label[0] && value != 0)
        buffer_printf(out, " %s", metric->label);
}

void metric_add_readable(struct buffer *out, const struct metric *metric, amount value)
{
    units_add_readable(out, value, metric->unit);
    add_label(out, metric, value);
}

void metric_add_compact(struct buffer *out, const struct metric *metric, amount value)
{
    units_add_compact(out, value, metric->unit);
    add_label(out, metric, value);
}
