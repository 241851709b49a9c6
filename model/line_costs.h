/* What each line of a source file costs. */
#pragma once

#include "model/profile.h"

struct line_cost {
    uint32_t line;
    struct cost cost; /* stored values; the total counts each stack once */
};

struct line_costs {
    ARRAY(struct line_cost) lines; /* those with cost, in order */
    uint32_t hottest;              /* the line of the function with the largest total */
    int64_t unplaced;              /* the function's self cost that has no line */
    bool has_sites;                /* else each function's cost stands at its first line */
};

/* For the file of this function, on the NEW side of a profile that was not deduplicated. Functions
 * that have no file share nothing: only this one's lines are counted then. `within` says by
 * node which whole subtrees count; NULL is all. */
struct line_costs line_costs_new(const struct profile *profile, metric_id metric,
                                 function_id function, const bool *within);
void line_costs_free(struct line_costs *costs);
