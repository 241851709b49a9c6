/* Two recordings as one, with a side for each. */
#pragma once

#include "model/recording.h"

/* Keeps the metrics that both have. `metric` is the one that the user named, or NULL. An input that
 * is a diff itself gives its NEW side. The caller releases the result. */
struct recording *diff_recordings(const struct recording *old, const struct recording *new,
                                  const char *metric, struct error *error);
