#include "model/period.h"

#include <math.h>

#include "model/base/number.h"

bool period_applies(const struct profile *profile)
{
    return profile_find_metric(profile, "samples") != NO_METRIC && !profile->has_graph &&
           profile_find_metric(profile, "time") == NO_METRIC &&
           profile_time_metric(profile, profile->default_metric) == NO_METRIC;
}

bool period_add_time(struct profile *profile, amount period, struct error *error)
{
    const struct measure *samples =
        &profile->measures.items[profile_find_metric(profile, "samples")];
    amount factor = period / (amount)samples->metric.scale;
    for (enum side side = 0; side < profile->side_count; side++)
        if ((amount)samples->columns[side].weight * factor + profile->node_count > INT64_MAX)
            return error_set(error,
                             "at this period the time overflows: it is past the limit of 2^63 ns");

    struct measure time = {
        .metric = metric_new(&(struct metric_spec){SPAN("time"), .unit = UNIT_NANOSECONDS})};
    for (enum side side = 0; side < profile->side_count; side++) {
        const int64_t *counts = samples->columns[side].self;
        struct column *column = &time.columns[side];
        column->self = xcalloc(profile->node_count, sizeof *column->self);
        for (node_id node = 0; node < profile->node_count; node++) {
            if (!counts[node])
                continue;
            column->self[node] = llroundl((amount)counts[node] * factor);
            column->weight += magnitude(column->self[node]);
            time.metric.grand_total[side] += column->self[node];
        }
        time.metric.sample_count[side] = samples->metric.sample_count[side];
    }
    profile->origin.has_period = true;
    profile->default_metric = (metric_id)profile->measures.count;
    array_push(&profile->measures, time);
    return true;
}
