/* Which metric of one profile measures what one of another does. */
#pragma once

#include "model/profile.h"

/* Two profiles, and what messages call them. */
struct profile_pair {
    const struct profile *first, *second;
    const char *first_role, *second_role;
    const char *named; /* the metric that the user named, or NULL */
};

/* The metric of `other` that measures what `metric` of `profile` does, or NO_METRIC. A weight of
 * unknown unit is taken for a known one only if it is `named`. */
metric_id metric_counterpart(const struct profile *profile, metric_id metric,
                             const struct profile *other, const char *named);

/* The metric of the first that is to be the default of both; NO_METRIC and an error if they have
 * none in common. One that is the default of neither may measure something else in each, as the
 * samples of two events do. Then `result` is left without a default, and says why. */
metric_id metric_common_default(const struct profile_pair *pair, struct origin *result,
                                struct error *error);
