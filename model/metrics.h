/* The metrics of a recording or a profile, and ways to choose among them. */
#pragma once

#include "model/base/memory.h"
#include "model/metric.h"

/* All zeros is none. */
struct metrics {
    struct metric *items; /* by metric_id */
    size_t count, capacity;
    metric_id default_id;
    char *no_default; /* why the inputs have no default metric in common, or NULL */
};

struct metrics metrics_copy(const struct metrics *metrics);
void metrics_free(struct metrics *metrics);

/* The metric of this name, else the only one of this family, else NO_METRIC. */
metric_id metrics_find(const struct metrics *metrics, const char *name);

/* The same, but a failure lists the metrics there are. NULL names the default, if there is one. */
metric_id metrics_choose(const struct metrics *metrics, const char *name, struct error *error);

/* Appends the names, with commas between. */
void metrics_list(const struct metrics *metrics, struct buffer *out);

/* The metrics that the time and the count threshold go by, or NO_METRIC. Waits are a time only
 * while they are the current metric. */
metric_id metrics_time(const struct metrics *metrics, metric_id current);
metric_id metrics_count(const struct metrics *metrics);

/* The metric that counts calls, or NO_METRIC. */
metric_id metrics_calls(const struct metrics *metrics);
