#include "model/compare/scaling.h"

#include <math.h>

#include "model/compare/sampling.h"
#include "model/filter/pattern.h"
#include "model/totals.h"

static bool measure_anchor(const struct profile *diff, metric_id metric, const char *pattern,
                           int64_t costs[SIDE_COUNT], struct error *error)
{
    bool *functions = pattern_match(pattern, diff->symbols, MATCH_FUNCTIONS, NULL, error);
    if (!functions)
        return false;
    bool matched = memchr(functions, true, diff->symbols->functions.count);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        costs[side] = totals_of_functions(diff, functions, metric, side, false);
    free(functions);
    return matched || error_set(error, "the anchor '%s' matches no function", pattern);
}

bool scaling_for(const struct profile *diff, metric_id metric, const struct normalize *normalize,
                 struct scaling *scaling, struct error *error)
{
    *scaling =
        (struct scaling){.factor = normalize->mode == NORMALIZE_FACTOR ? normalize->factor : 1};
    if (normalize->mode == NORMALIZE_NONE || normalize->mode == NORMALIZE_FACTOR)
        return true;

    diff = profile_unfiltered(diff);
    const struct metric *measured = profile_metric(diff, metric);
    bool anchored = normalize->mode == NORMALIZE_ANCHOR;
    int64_t costs[SIDE_COUNT] = {totals_busy(diff, metric, 0), totals_busy(diff, metric, 1)};
    if (anchored && !measure_anchor(diff, metric, normalize->anchor, costs, error))
        return false;
    if (diff->averaging && diff->averaging->unscaled[metric])
        return error_set(error, "cannot normalize: the %s has no positive '%s' in %s",
                         anchored ? "anchor" : "total", measured->name,
                         diff->averaging->unscaled[metric]);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (costs[side] <= 0)
            return error_set(error, "cannot normalize: the %s has no positive '%s' in %s",
                             anchored ? "anchor" : "total", measured->name,
                             side == SIDE_OLD ? "OLD" : "NEW");
        if (anchored && sampling_is_known(measured))
            scaling->uncertainty += 1 / sampling_count(measured, side, costs[side]);
    }
    scaling->factor = (amount)costs[SIDE_NEW] / (amount)costs[SIDE_OLD];
    return true;
}

amount scaling_delta(const struct scaling *scaling, int64_t old, int64_t new)
{
    amount delta = (amount) new - (amount)old * scaling->factor;
    return scaling->factor != 1 && fabsl(delta) <= fabsl((amount) new) * 1e-15L ? 0 : delta;
}

bool scaling_is_advised(const struct metric *metric)
{
    amount old = fabsl((amount)metric->grand_total[SIDE_OLD]);
    amount new = fabsl((amount)metric->grand_total[SIDE_NEW]);
    return old != 0 && new != 0 && MAX(old, new) >= 1.5L * MIN(old, new);
}
