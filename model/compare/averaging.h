/* Turning the sums of a diff with several runs on a side into means per run. */
#pragma once

#include "model/compare/scaling.h"

static inline bool recording_has_several_runs(const struct recording *recording)
{
    return recording->has_old_side && recording->runs.count > SIDE_COUNT;
}

/* Changes a selection that nothing has used yet. A total or an anchor scales each run to the mean
 * of its side, and scaling_for() then takes OLD's mean to NEW's. With `skips_empty_runs`, a run
 * that has no selected labels takes no part; else it counts as zero. */
bool profile_average_runs(struct profile *selected, const struct normalize *normalize,
                          bool skips_empty_runs, struct error *error);
