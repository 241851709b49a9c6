/* How sure a row's change is: by the spread between runs if a side has several, else by sampling
 * error. */
#pragma once

#include "model/view/view.h"

struct change {
    bool is_judged; /* else nothing is known of its noise */
    bool is_noise;
    bool has_interval;
    amount low, high; /* the 95% interval, as real values */
};

struct change row_change(const struct view *view, const struct row *row, bool of_self);

/* Whether the change in the self cost of a node is noise. */
bool node_change_is_noise(const struct view *view, node_id node);

/* By run, for the caller to free: its stored part of the row's means. NULL if that is not known. */
struct cost *row_costs_by_run(const struct view *view, const struct row *row);

/* What a view keeps for these. */
struct run_cache *run_cache_new(void);
void run_cache_free(struct run_cache *cache);
