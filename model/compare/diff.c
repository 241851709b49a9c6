#include "model/compare/diff.h"

#include "model/builder/graft.h"
#include "model/compare/common_metrics.h"
#include "model/identity/identity.h"

static bool pair_metrics(struct builder *builder, const struct profile *const sides[SIDE_COUNT],
                         const char *named, metric_id *const metrics[SIDE_COUNT],
                         struct error *error)
{
    const struct profile *new = sides[SIDE_NEW], *old = sides[SIDE_OLD];
    metric_id common = metric_common_default(&(struct profile_pair){new, old, "NEW", "OLD", named},
                                             &builder->profile->origin, error);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        for (metric_id metric = 0; metric < sides[side]->measures.count; metric++)
            metrics[side][metric] = NO_METRIC;
    for (metric_id metric = 0; metric < new->measures.count; metric++) {
        metric_id counterpart = metric_counterpart(new, metric, old, named);
        if (counterpart == NO_METRIC)
            continue;
        struct metric_spec spec = metric_spec_of(profile_metric(new, metric));
        metrics[SIDE_NEW][metric] = metrics[SIDE_OLD][counterpart] = builder_metric(builder, &spec);
        if (metric == common)
            builder_set_default_metric(builder, metrics[SIDE_NEW][metric]);
    }
    return common != NO_METRIC;
}

static bool has_optional_level(const struct profile *profile)
{
    for (node_id node = 1; node < profile->node_count; node = profile->ends[node])
        if (node_is_optional_level(profile, node))
            return true;
    return false;
}

struct profile *diff_profiles(const struct profile *old, const struct profile *new,
                              const char *metric, struct error *error)
{
    const struct profile *const sides[SIDE_COUNT] = {[SIDE_NEW] = new, [SIDE_OLD] = old};
    metric_id *metrics[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        metrics[side] = xmalloc(sides[side]->measures.count, sizeof *metrics[side]);
    struct builder *builder = builder_new(NULL);
    builder_make_diff(builder);

    struct profile *diff = NULL;
    if (pair_metrics(builder, sides, metric, metrics, error)) {
        struct identities *identities = identities_new(
            builder, (struct identity_rules){identity_parts(old) & identity_parts(new),
                                             .is_one_program = true});
        bool levels_differ = has_optional_level(old) != has_optional_level(new);
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            frame_id *frames = identities_add(identities, sides[side]);
            struct graft graft = {sides[side],
                                  frames,
                                  metrics[side],
                                  side,
                                  .skip_details = side == SIDE_OLD,
                                  .skip_optional_levels = levels_differ};
            graft_tree(builder, &graft);
            if (old->has_graph && new->has_graph)
                graft_graph(builder, &graft);
            free(frames);
        }
        identities_free(identities);
        diff = builder_finish(builder, error);
    } else {
        builder_free(builder);
    }
    free(metrics[SIDE_NEW]);
    free(metrics[SIDE_OLD]);
    return diff;
}
