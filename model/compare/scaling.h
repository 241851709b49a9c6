/* What OLD is multiplied by in a diff, so that runs of different length can be compared. */
#pragma once

#include "model/profile.h"

enum normalize_mode { NORMALIZE_NONE, NORMALIZE_TOTAL, NORMALIZE_FACTOR, NORMALIZE_ANCHOR };

struct normalize {
    enum normalize_mode mode;
    amount factor;
    const char *anchor; /* a pattern; borrowed */
};

struct scaling {
    amount factor;
    double uncertainty; /* the relative variance that sampling leaves in the factor */
};

/* Uses the unfiltered diff, so that filters do not change the factor. Fails if the anchor
 * matches nothing, or if either side has no cost to scale by. */
bool scaling_for(const struct profile *diff, metric_id metric, const struct normalize *normalize,
                 struct scaling *scaling, struct error *error);

/* NEW minus scaled OLD. A difference that comes only from rounding the factor is 0. */
amount scaling_delta(const struct scaling *scaling, int64_t old, int64_t new);

/* Whether the grand totals are so far apart that the runs were probably of different length. */
bool scaling_is_advised(const struct metric *metric);
