/* Long work, on a thread of its own. */
#pragma once

#include "model/base/progress.h"

typedef void work_function(void *context, struct progress *progress);

/* Returns when the function has, with whether it was asked to stop. If that takes a while, the last
 * line shows progress and Esc asks it to stop. Other keys wait their turn. */
bool work_run(const char *label, work_function *function, void *context);
