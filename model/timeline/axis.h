/* A period of a run, laid out over the columns of a screen. */
#pragma once

#include "model/scope.h"

struct axis {
    struct interval shown; /* it lasts at least a nanosecond */
    int columns;
};

static inline int64_t interval_end(struct interval interval)
{
    return interval.start + interval.duration;
}

static inline bool axis_equals(struct axis a, struct axis b)
{
    return a.shown.start == b.shown.start && a.shown.duration == b.shown.duration &&
           a.columns == b.columns;
}

/* When a column starts. The column after the last starts at the end. */
int64_t axis_time(struct axis axis, int column);

/* The column that holds this time, or else the nearest. */
int axis_column(struct axis axis, int64_t time);

/* The smallest of 1, 2, 5, 10, 20... nanoseconds that spans so many columns. */
int64_t axis_step(struct axis axis, int columns);

/* Rounds both ends by less than 1% of the length, so that they are short to read and type. The end
 * of the run, which is at `limit`, stays as it is. */
struct interval interval_round(struct interval interval, int64_t limit);

/* Shifts an interval, and shortens it if need be, until it lies between 0 and `limit`. */
struct interval interval_fit(struct interval interval, int64_t limit);
