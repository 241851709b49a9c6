/* The call path that is most to blame for an exceeded budget. */
#pragma once

#include "model/compare/budget.h"

struct path {
    ARRAY(frame_id) frames; /* innermost first */
};

/* Empty if the budget holds, or no path is sure. The caller frees the frames. */
struct path culprit_path(const struct verdict *verdict, struct profile *profile);
