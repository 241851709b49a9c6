/* Cost that only moved: when a callee has vanished from under a function, as inlining makes it,
 * what it did in OLD is now the function's own. */
#pragma once

#include "model/profile.h"

struct moved_cost {
    int64_t old_self;     /* stored */
    function_id largest;  /* the callee that had most of it */
    ARRAY(node_id) nodes; /* that have it; none in a call graph */
};

/* The caller frees the nodes. */
struct moved_cost moved_cost_find(const struct profile *diff, metric_id metric,
                                  function_id function);
