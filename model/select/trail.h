/* Following the samples of a recording into a profile, through all its filters. */
#pragma once

#include "model/profile.h"
#include "model/scope.h"

struct trail {
    const struct profile *selected; /* the selection that the profile was filtered from */
    struct placement nodes; /* by node of that: where it is in the profile; NULL if they are one */
};

struct trail trail_new(const struct profile *profile);
void trail_free(struct trail *trail);

static inline struct sample_cursor trail_samples(const struct trail *trail, enum side side)
{
    return scope_samples(trail->selected->scope, trail->selected->recording, side);
}

/* The node that has a sample's value of this metric, or NO_NODE if no side takes the sample or the
 * filters dropped it. */
static inline node_id trail_node(const struct trail *trail, sample_id sample,
                                 const struct metric *metric)
{
    node_id node = trail->selected->placement.cost_to[sample];
    const node_id *moved = metric->per_node ? trail->nodes.node_to : trail->nodes.cost_to;
    return moved && node != NO_NODE ? moved[node] : node;
}
