/* How much ran in each column of an axis: the bars of the strip and of the lanes. */
#pragma once

#include "model/timeline/lanes.h"

struct activity_request {
    struct axis axis;
    const struct lanes *lanes; /* NULL for one row of everything */
    uint32_t first_lane, rows;
};

struct activity {
    struct activity_request request;
    struct activity_cell *cells; /* by row, then by column */
    double peak;                 /* what a full bar stands for */
};

/* The caller frees the cells. */
struct activity activity_measure(const struct blocks *blocks, struct activity_request request);

static inline const struct activity_cell *activity_row(const struct activity *activity,
                                                       uint32_t row)
{
    return &activity->cells[(size_t)row * (size_t)activity->request.axis.columns];
}
