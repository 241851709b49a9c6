#include "model/timeline/axis.h"

enum { GRAINS_IN_AN_INTERVAL = 100 };

int64_t axis_time(struct axis axis, int column)
{
    return axis.shown.start +
           scale_down(axis.shown.duration, MIN(MAX(column, 0), axis.columns), axis.columns);
}

int axis_column(struct axis axis, int64_t time)
{
    int64_t passed = MIN(MAX(time - axis.shown.start, 0), axis.shown.duration - 1);
    int column = (int)scale_down(axis.columns, passed, axis.shown.duration);
    return column + (column + 1 < axis.columns && axis_time(axis, column + 1) <= time);
}

int64_t axis_step(struct axis axis, int columns)
{
    int64_t least = axis_time(axis, columns) - axis.shown.start, power = 1;
    while (power <= least / 10)
        power *= 10;
    int64_t factor = power >= least            ? 1
                     : power >= least - power  ? 2
                     : (least - 1) / 5 < power ? 5
                                               : 10;
    return power <= INT64_MAX / factor ? power * factor : INT64_MAX;
}

static int64_t round_to(int64_t time, int64_t grain, int64_t limit)
{
    int64_t rest = time % grain;
    if (time >= limit)
        return limit;
    return time - rest + (rest * 2 >= grain ? MIN(grain, limit - (time - rest)) : 0);
}

struct interval interval_round(struct interval interval, int64_t limit)
{
    int64_t grain = 1;
    while (grain * 10 <= interval.duration / GRAINS_IN_AN_INTERVAL)
        grain *= 10;
    int64_t start = round_to(interval.start, grain, limit);
    return (struct interval){start, round_to(interval_end(interval), grain, limit) - start};
}

struct interval interval_fit(struct interval interval, int64_t limit)
{
    int64_t duration = MIN(MAX(interval.duration, 1), limit);
    return (struct interval){MIN(MAX(interval.start, 0), limit - duration), duration};
}
