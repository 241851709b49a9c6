/* The union of two profiles, with a side for each. */
#pragma once

#include "model/profile.h"

/* Keeps the metrics that both have. `metric` is the one that the user named, or NULL. An input that
 * is a diff itself gives its NEW side. The caller releases the result. */
struct profile *diff_profiles(const struct profile *old, const struct profile *new,
                              const char *metric, struct error *error);
