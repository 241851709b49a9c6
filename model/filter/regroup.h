/* A profile with rows of another granularity. */
#pragma once

#include "model/identity/granularity.h"
#include "model/profile.h"

/* Whether any function of the profile has a line, a file or whatever else the rows would be. */
bool profile_has_granularity(const struct profile *profile, enum granularity granularity);

/* Calls within one file, module or package become one row. Lines need a source without dedup. The
 * result has symbols of its own, in which those of the source keep their ids. The caller releases
 * it. */
struct profile *profile_regroup(struct profile *source, enum granularity granularity);
