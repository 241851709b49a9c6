#include "model/compare/sampling.h"

#include <math.h>

bool sampling_is_known(const struct metric *metric)
{
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (metric->sample_count[side] <= 0 || metric->grand_total[side] <= 0)
            return false;
    return true;
}

double sampling_count(const struct metric *metric, enum side side, int64_t stored)
{
    return (double)stored * (double)metric->sample_count[side] / (double)metric->grand_total[side];
}

/* If nothing changed, each of a row's samples falls on the NEW side with a known chance, so their
 * number there is binomial. This is the normal approximation, with a continuity correction. */
double sampling_p_value(const struct metric *metric, const struct scaling *scaling, int64_t old,
                        int64_t new)
{
    if (!sampling_is_known(metric) || old < 0 || new < 0)
        return 0;
    double in_new = sampling_count(metric, SIDE_NEW, new);
    double in_both = in_new + sampling_count(metric, SIDE_OLD, old);
    double odds = (double)scaling->factor * sampling_count(metric, SIDE_NEW, 1) /
                  sampling_count(metric, SIDE_OLD, 1);
    double share = odds / (1 + odds);

    double excess = fabs(in_new - in_both * share) - 0.5;
    if (excess <= 0)
        return 1;
    double variance = in_both * share * (1 - share);
    variance += variance * variance * scaling->uncertainty;
    return erfc(excess / sqrt(2 * variance));
}
