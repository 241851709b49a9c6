#include "model/compare/diff.h"

#include "model/builder/graft.h"
#include "model/compare/common_metrics.h"
#include "model/identity/identity.h"

static bool pair_metrics(struct builder *builder, const struct recording *const sides[SIDE_COUNT],
                         const char *named, metric_id *const metrics[SIDE_COUNT],
                         struct error *error)
{
    const struct metrics *new = &sides[SIDE_NEW]->metrics, *old = &sides[SIDE_OLD]->metrics;
    metric_id common = metric_common_default(&(struct metrics_pair){new, old, "NEW", "OLD", named},
                                             builder, error);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        for (metric_id metric = 0; metric < sides[side]->metrics.count; metric++)
            metrics[side][metric] = NO_METRIC;
    for (metric_id metric = 0; metric < new->count; metric++) {
        metric_id counterpart = metric_counterpart(new, metric, old, named);
        if (counterpart == NO_METRIC)
            continue;
        struct metric_spec spec = metric_spec_of(&new->items[metric]);
        metrics[SIDE_NEW][metric] = metrics[SIDE_OLD][counterpart] = builder_metric(builder, &spec);
        if (metric == common)
            builder_set_default_metric(builder, metrics[SIDE_NEW][metric]);
    }
    return common != NO_METRIC;
}

static void add_sides(struct builder *builder, const struct recording *const sides[SIDE_COUNT],
                      metric_id *const metrics[SIDE_COUNT])
{
    const struct recording *new = sides[SIDE_NEW], *old = sides[SIDE_OLD];
    struct identity_rules rules = {identity_parts(old->symbols) & identity_parts(new->symbols),
                                   .is_one_program = true};
    struct identities *identities = identities_new(builder, rules);
    bool levels_differ = recording_has_module_level(old) != recording_has_module_level(new);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        frame_id *frames = identities_add(identities, sides[side]);
        graft_run(builder, &(struct graft){sides[side], frames, metrics[side], side,
                                           .skip_module_level = levels_differ});
        free(frames);
    }
    identities_free(identities);
}

struct recording *diff_recordings(const struct recording *old, const struct recording *new,
                                  const char *metric, struct error *error)
{
    const struct recording *const sides[SIDE_COUNT] = {[SIDE_NEW] = new, [SIDE_OLD] = old};
    metric_id *metrics[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        metrics[side] = xmalloc(sides[side]->metrics.count, sizeof *metrics[side]);
    struct builder *builder = builder_new(NULL, NULL);
    struct recording *diff = NULL;
    if (pair_metrics(builder, sides, metric, metrics, error)) {
        add_sides(builder, sides, metrics);
        diff = builder_finish(builder, error);
    } else {
        builder_free(builder);
    }
    free(metrics[SIDE_NEW]);
    free(metrics[SIDE_OLD]);
    return diff;
}
