/* Cost that only moved. When a function no longer calls a callee, usually because of inlining, the
 * callee's work in OLD is the function's self cost in NEW. */
#pragma once

#include "model/profile.h"

struct moved_cost {
    int64_t old_self;     /* as a stored value */
    function_id largest;  /* the callee that had most of it */
    ARRAY(node_id) nodes; /* where it was in OLD; none in a call graph */
};

/* The caller frees the nodes. */
struct moved_cost moved_cost_find(const struct profile *diff, metric_id metric,
                                  function_id function);
