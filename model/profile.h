/* What some samples of a recording add up to: a call tree with a column of self values for each
 * metric and side. Selections and filters make it; it is read-only and may be shared. */
#pragma once

#include <math.h>

#include "model/recording.h"

/* What the rows are: see identity/granularity.h. */
enum granularity {
    GRANULARITY_FUNCTION,
    GRANULARITY_LINE,
    GRANULARITY_FILE,
    GRANULARITY_MODULE,
    GRANULARITY_PACKAGE,
    GRANULARITY_COUNT,
};

struct cost {
    int64_t self, total;
};

/* Where the parts of a source went: its samples, or the nodes of its tree. NO_NODE is nowhere. */
struct placement {
    node_id *cost_to; /* the node that has its cost */
    node_id *node_to; /* the node that has its calls and notes */
};

/* How the runs of a diff go into means, when a side has several: see model/compare/averaging.h. */
struct averaging {
    size_t counts[SIDE_COUNT];
    enum side *sides; /* by run; SIDE_COUNT for one that takes no part */
    amount *weights;  /* by run, then by metric: what its stored values are multiplied by */
    double
        *quanta; /* by metric, then by side: the real weight of one sample, or 0 if it is exact */
    const char *
        *unscaled; /* by metric: the name of a run that has nothing to be scaled by, or NULL */
};

struct scope;
struct totals;

struct profile {
    struct recording *recording;
    const struct origin *origin;   /* the recording's */
    const struct symbols *symbols; /* the recording's, or more: see model/filter/regroup.h */
    struct symbols *own_symbols;   /* NULL unless this profile made them */

    struct stacks stacks; /* its top levels may be groups */
    struct metrics metrics;
    unsigned side_count;
    enum granularity granularity;
    int64_t **columns;      /* see profile_self() */
    struct details details; /* by node; the root has those of the whole */
    struct graph *graph;    /* NULL unless it has the exact table of a call graph */
    struct totals *totals;  /* see model/totals.h */

    /* How it was made, so that samples can be followed into it: see model/select/trail.h. */
    struct profile *source; /* NULL for a selection */
    struct placement placement;
    struct averaging *averaging; /* NULL unless its values are means; the selection owns it */
    struct scope *scope;         /* of a selection */
    struct profile *all_threads; /* of a selection that leaves some out: the same with all */

    _Atomic unsigned references;
};

/* A profile that takes over the finished stacks, has copies of the metrics, and no cost yet. */
struct profile *profile_new(struct recording *recording, struct stacks stacks,
                            const struct metrics *metrics, unsigned side_count);

struct profile *profile_share(struct profile *profile);
void profile_release(struct profile *profile);

/* The selection that it was filtered from, with all threads: what scaling and budgets go by. */
const struct profile *profile_unfiltered(const struct profile *profile);

static inline const struct metric *profile_metric(const struct profile *profile, metric_id metric)
{
    return &profile->metrics.items[metric];
}

/* By node. The magnitudes of a column sum to less than 2^63, so no sum of them overflows. */
static inline int64_t *profile_self(const struct profile *profile, metric_id metric, enum side side)
{
    return profile->columns[(size_t)metric * SIDE_COUNT + side];
}

/* A stored value of a run, as it goes into the profile's columns. */
static inline int64_t profile_weigh(const struct profile *profile, size_t run, metric_id metric,
                                    int64_t value)
{
    return profile->averaging
               ? llroundl(value *
                          profile->averaging->weights[run * profile->metrics.count + metric])
               : value;
}

static inline bool profile_is_diff(const struct profile *profile)
{
    return profile->side_count == SIDE_COUNT;
}

static inline function_id node_function(const struct profile *profile, node_id node)
{
    return frame_function_id(profile->symbols, profile->stacks.nodes[node].frame);
}

/* Whether the node is a function's: neither the root nor a group. */
static inline bool node_is_call(const struct profile *profile, node_id node)
{
    return node != ROOT_NODE &&
           !frame_is_group(profile->symbols, profile->stacks.nodes[node].frame);
}

/* Whether there is nothing but the root, and no cost on it. */
bool profile_is_empty(const struct profile *profile);
