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

/* Once the values are in: `samples` is a true count, of which `cpu` was made too. An export states
 * its counts itself. */
void pprof_count_samples(const struct pprof_message *message, struct builder *builder);
