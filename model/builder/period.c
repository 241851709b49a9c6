#include "model/builder/period.h"

#include <math.h>

/* A time that was measured apart from the samples, such as a wait for a lock, does not count. */
static bool has_time_of_samples(const struct metrics *metrics)
{
    for (metric_id id = 0; id < metrics->count; id++) {
        const struct metric *metric = &metrics->items[id];
        if (metric->unit == UNIT_NANOSECONDS &&
            (id == metrics->default_id || metric->sample_count[SIDE_NEW]))
            return true;
    }
    return false;
}

void builder_apply_period(struct builder *builder, amount period)
{
    struct recording *recording = builder->recording;
    const struct metrics *metrics = &recording->metrics;
    metric_id samples = metrics_find(metrics, "samples");
    if (samples == NO_METRIC || recording->runs.items[0].graph ||
        metrics_find(metrics, "time") != NO_METRIC || has_time_of_samples(metrics))
        return;
    amount factor = period / (amount)metrics->items[samples].scale;
    if ((amount)builder->weights.items[samples].sides[SIDE_NEW] * factor +
            recording->samples.count >
        INT64_MAX) {
        error_set(&builder->failure,
                  "at this period the time overflows: it is past the limit of 2^63 ns");
        return;
    }
    metric_id time = builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    const int64_t *counts = recording->samples.values.items[samples];
    for (sample_id sample = 0; sample < recording->samples.count; sample++)
        builder_add_value(builder, sample, time, llroundl((amount)counts[sample] * factor));
    builder_count_samples(builder, time, metrics->items[samples].sample_count[SIDE_NEW]);
    builder_count_old_samples(builder, time, metrics->items[samples].sample_count[SIDE_OLD]);
    recording->origin.has_period = true;
    builder_set_default_metric(builder, time);
}
