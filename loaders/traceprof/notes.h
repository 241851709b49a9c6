/* The details by which a loaded report can be printed again as it was. */
#pragma once

/* On a timed row. `number` is the time as printed, and `weight` the total that the node was given:
 * while it still has that total, no filter has touched it. */
#define TRACEPROF_PRINTED_TIME "printed time"

/* On a timed row of a report. `number` says whether it was hot, and `weight` counts rows. */
#define TRACEPROF_HOT "hot"

#define TRACEPROF_UNTIMED "untimed"

/* On the profile. */
#define TRACEPROF_WALL_TIME "wall time"
#define TRACEPROF_LEAST_COUNT "least count printed"

enum { NANOSECONDS_IN_MILLISECOND = 1000000 };
