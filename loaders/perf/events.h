/* perf's events as metrics. */
#pragma once

#include "loaders/perf/line.h"
#include "model/builder/builder.h"

/* The metric that counts every sample. It comes first. */
metric_id perf_samples_metric(struct builder *builder);

/* The metric that takes the period of this sample, or NO_METRIC if `samples` says it all. */
metric_id perf_event_metric(struct builder *builder, const struct perf_header *header);

/* Makes the event with the most samples the default. */
void perf_choose_default_metric(struct builder *builder);
