/* perf's events as metrics. */
#pragma once

#include "loaders/formats/perf/line.h"
#include "model/builder/builder.h"

/* The metrics that take the period of a sample. Each may be NO_METRIC. */
struct perf_metrics {
    metric_id event;     /* none if `samples` says it all */
    metric_id all_cores; /* the sum over the types of core of a hybrid CPU */
};

struct perf_metrics perf_event_metrics(struct builder *builder, struct span event, bool has_period);

/* Makes the event with the most samples the default. */
void perf_choose_default_metric(struct builder *builder);
