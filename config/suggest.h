/* Finding the name that the user meant. */
#pragma once

#include "model/base/error.h"

/* The one of `names` that takes the fewest edits to reach from `typed`. NULL entries are skipped.
 */
const char *nearest_name(struct span typed, const char *const *names, size_t count);

/* Finds `typed` among the names, whatever its case. A failure gives the nearest, and all of them
 * if they are few. */
bool choose_name(const char *typed, const char *const *names, unsigned count, unsigned *index,
                 struct error *error);
