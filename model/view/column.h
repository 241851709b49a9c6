/* A further metric, or the ratio of two, beside the one that a view goes by. */
#pragma once

#include "model/metrics.h"

enum { MOST_COLUMNS = 6 };

struct column {
    const char *name;          /* borrowed */
    metric_id metric, divisor; /* the second is NO_METRIC unless it is a ratio */
    amount old_factor;         /* what a diff scales OLD's values by; 1 for a ratio */
};

/* Reads "NAME" or "NAME/NAME". A failure lists the metrics there are. */
bool column_find(struct column *column, const struct metrics *metrics, const char *name,
                 struct error *error);
