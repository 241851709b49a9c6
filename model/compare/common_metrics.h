/* Matching the metrics of two recordings. */
#pragma once

#include "model/builder/builder.h"

/* The metrics of two recordings, and the names of the recordings in messages. */
struct metrics_pair {
    const struct metrics *first, *second;
    const char *first_role, *second_role;
    const char *named; /* the metric that the user named, or NULL */
};

/* The metric of `other` that measures what `metric` of `metrics` does, or NO_METRIC. A weight of
 * unknown unit is taken for a known one only if it is `named`. */
metric_id metric_counterpart(const struct metrics *metrics, metric_id metric,
                             const struct metrics *other, const char *named);

/* The metric of the first that is to be the default of both; NO_METRIC and an error if they have
 * none in common. One that is the default of neither may measure something else in each, as the
 * samples of two events do. Then `result` is left without a default, and says why. */
metric_id metric_common_default(const struct metrics_pair *pair, struct builder *result,
                                struct error *error);
