#include "model/metric.h"

#include <math.h>

#include "model/base/memory.h"

struct metric metric_new(const struct metric_spec *spec)
{
    return (struct metric){
        .name = span_copy(spec->name),
        .label = span_copy(spec->label),
        .family = span_copy(spec->family.size ? spec->family : spec->name),
        .unit = spec->unit,
        .unit_unknown = spec->unit_unknown,
        .unweighted = spec->unweighted,
        .per_node = spec->per_node,
        .in_milliseconds = spec->in_milliseconds,
        .is_count = spec->is_count,
        .is_off_cpu = spec->is_off_cpu,
        .scale = 1,
    };
}

struct metric_spec metric_spec_of(const struct metric *metric)
{
    return (struct metric_spec){
        span_of(metric->name), metric->unit,       span_of(metric->label), span_of(metric->family),
        metric->unit_unknown,  metric->unweighted, metric->per_node,       metric->in_milliseconds,
        metric->is_count,      metric->is_off_cpu};
}

void metric_free(struct metric *metric)
{
    free(metric->name);
    free(metric->label);
    free(metric->family);
}

bool metric_has_unit_of(const struct metric *metric, const struct metric_spec *other)
{
    return metric->unit == other->unit && span_equal(span_of(metric->label), other->label) &&
           metric->unweighted == other->unweighted && metric->per_node == other->per_node;
}

bool metric_fail_overflow(const struct metric *metric, struct error *error)
{
    return error_set(error, "the sum of '%s' overflows: it is past the limit of %s", metric->name,
                     metric->scale == 1 ? "2^63" : "2^63 millionths");
}

bool metric_check_times(const struct metric *metric, struct error *error)
{
    return !metric->lost_untimed ||
           error_set(error, "cannot select a time range: some samples of '%s' have no timestamps",
                     metric->name);
}

int64_t metric_samples_in(const struct metric *metric, enum side side, int64_t part)
{
    int64_t count = metric->sample_count[side], whole = metric->grand_total[side];
    if (part == whole || !count)
        return count;
    return part > 0 && part < whole ? MAX(llroundl((amount)count * part / whole), 1) : 0;
}

const char *metric_unit_name(const struct metric *metric)
{
    if (metric->unit == UNIT_NANOSECONDS)
        return "ns";
    if (metric->unit == UNIT_BYTES)
        return "bytes";
    return metric->label[0] ? metric->label : "count";
}

static void add_amount(struct buffer *out, const struct metric *metric, amount value,
                       void (*add)(struct buffer *out, amount value, enum unit unit))
{
    amount milliseconds = roundl(value / 1e6L);
    if (metric->in_milliseconds && fabsl(milliseconds) < 1000) {
        add(out, milliseconds, UNIT_COUNT);
        buffer_add_text(out, milliseconds != 0 ? " ms" : "");
        return;
    }
    add(out, value, metric->unit);
    if (metric->label[0] && value != 0)
        buffer_printf(out, " %s", metric->label);
}

void metric_add_readable(struct buffer *out, const struct metric *metric, amount value)
{
    add_amount(out, metric, value, units_add_readable);
}

/* In one column, "588,053" would look larger than "1.20 M". */
void metric_add_compact(struct buffer *out, const struct metric *metric, amount value)
{
    amount whole = fmaxl(fabsl(metric_amount(metric, metric->grand_total[SIDE_NEW])),
                         fabsl(metric_amount(metric, metric->grand_total[SIDE_OLD])));
    add_amount(out, metric, value, whole < 999999.5L ? units_add_compact : units_add_thousands);
}
