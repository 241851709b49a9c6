/* The details by which a loaded report can be printed again as it was. */
#pragma once

/* On a timed row. `number` is the time as printed, and `weight` the total that the node was given:
 * while it still has that total, no filter has touched it. */
#define TRACEPROF_PRINTED_TIME "printed time"

/* On a row of a report that is long enough to be hot. `weight` is the time as printed, and so is
 * `number` if it was hot: once rows have merged, this tells whether all were hot, or none. */
#define TRACEPROF_HOT "hot"

#define TRACEPROF_UNTIMED "untimed"

/* On the profile. */
#define TRACEPROF_WALL_TIME "wall time"
#define TRACEPROF_LEAST_COUNT "least count printed"

enum { NANOSECONDS_IN_MILLISECOND = 1000000, TRACEPROF_HOT_MILLISECONDS = 30 };
