/* Adding profiles together. */
#pragma once

#include "model/builder/builder.h"

/* Adds a profile to a builder that holds those before it, and none at first. A diff gives its NEW
 * side. Ids and addresses that belong to one run are ignored. `metric` is the one that the user
 * named, or NULL. Fails if the two have no metric in common. */
bool merge_add(struct builder *builder, const struct profile *profile, const char *metric,
               struct error *error);

/* The metric of `other` that measures what `metric` of `profile` does, or NO_METRIC. A weight of
 * unknown unit is taken for a known one only if it is `named`, the metric that the user named. */
metric_id merge_counterpart(const struct profile *profile, metric_id metric,
                            const struct profile *other, const char *named);

/* Fills in the error for two profiles without a common metric, and returns false. */
bool merge_fail_unrelated(const struct profile *first, const char *first_role,
                          const struct profile *second, const char *second_role,
                          struct error *error);
