/* How much ran in each column of an axis: the bars of the strip and of the lanes. */
#pragma once

#include "model/timeline/lanes.h"

struct usage {
    double running; /* stored values of the timeline's metric */
    double off_cpu; /* nanoseconds */
};

struct activity_cell {
    struct usage all, marked; /* only the second counts idle time, if that is what is marked */
    function_id hottest; /* the one with over half the self cost, if any has; else one that ran */
    double lead;         /* of that function over the others */
};

struct activity_request {
    struct axis axis;
    const struct lanes *lanes; /* NULL for one row of everything */
    uint32_t first_lane, rows;
    const bool *marks; /* by node; may be NULL */
};

struct activity {
    struct activity_request request;
    struct activity_cell *cells; /* by row, then by column */
    double peak;                 /* what a full bar stands for */
};

/* Reads the samples in sight, on all cores. The caller frees the cells. */
struct activity activity_measure(struct timeline *timeline, struct activity_request request);

/* Measures only what is marked again, which is several times quicker. */
void activity_mark(struct activity *activity, struct timeline *timeline, const bool *marks);

static inline const struct activity_cell *activity_row(const struct activity *activity,
                                                       uint32_t row)
{
    return &activity->cells[(size_t)row * (size_t)activity->request.axis.columns];
}
