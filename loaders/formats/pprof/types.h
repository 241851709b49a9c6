/* Sample types as metrics. */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "model/builder/builder.h"

struct pprof_unit {
    enum unit unit;
    int64_t factor; /* what a value is multiplied by to be in that unit */
};

struct pprof_unit pprof_unit_named(struct span name);

/* Gives a new builder a metric for each sample type, whose id is its position, and chooses the
 * default. Returns their factors for the caller to free, even after a failure. */
int64_t *pprof_add_metrics(const struct pprof_message *message, struct builder *builder);

/* The metric whose values are true numbers of samples, or NO_METRIC. An export has none, because it
 * states those numbers itself. */
metric_id pprof_counting_metric(const struct pprof_message *message, const struct builder *builder);

/* Says that so many samples went into that metric, and into `cpu`. */
void pprof_count_samples(struct builder *builder, metric_id counting,
                         const int64_t counts[SIDE_COUNT]);
