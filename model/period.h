/* Turning samples into time. */
#pragma once

#include "model/profile.h"

/* Whether the profile has `samples` and no time. */
bool period_applies(const struct profile *profile);

/* Gives such a profile a `time` metric as its default, at `period` nanoseconds a sample. It must
 * not be shared yet. Fails if the time overflows. */
bool period_add_time(struct profile *profile, amount period, struct error *error);
