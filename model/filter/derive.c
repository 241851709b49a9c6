#include "model/filter/derive.h"

static void add_column(struct profile *profile, metric_id metric, enum side side)
{
    const node_id *places = profile_metric(profile, metric)->per_node ? profile->placement.node_to
                                                                      : profile->placement.cost_to;
    const int64_t *from = profile_self(profile->source, metric, side);
    int64_t *to = profile_self(profile, metric, side);
    for (node_id node = 0; node < profile->source->stacks.count; node++)
        if (from[node] && places[node] != NO_NODE)
            to[places[node]] += from[node];
}

static uint32_t place_of(const void *places, uint32_t node)
{
    node_id place = ((const node_id *)places)[node];
    return place == NO_NODE ? NO_OWNER : place;
}

struct profile *profile_derive(struct profile *source, struct stack_builder *builder,
                               struct placement placement)
{
    node_id *moves = stack_builder_finish(builder);
    nodes_renumber(placement.cost_to, source->stacks.count, moves);
    nodes_renumber(placement.node_to, source->stacks.count, moves);
    free(moves);

    struct profile *profile =
        profile_new(source->recording, *builder->stacks, &source->metrics, source->side_count);
    profile->source = profile_share(source);
    profile->symbols = source->symbols;
    profile->granularity = source->granularity;
    profile->placement = placement;
    profile->averaging = source->averaging;
    for (metric_id metric = 0; metric < profile->metrics.count; metric++)
        for (enum side side = 0; side < profile->side_count; side++)
            add_column(profile, metric, side);
    profile->details =
        details_moved(&source->details, profile->stacks.count, place_of, placement.node_to);
    return profile;
}
