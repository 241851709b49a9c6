#include "model/compare/merge.h"

#include "model/builder/graft.h"
#include "model/compare/common_metrics.h"

/* A metric that only some of the files have stays, since nothing may be lost, but it is not the
 * default, and a warning says that its sum is a partial one. */
static void warn_partial(struct profile *sum, const struct metric *metric)
{
    struct buffer warning = {0};
    buffer_printf(&warning, "only some of the files have the metric '%s'", metric->name);
    origin_warn(&sum->origin, buffer_text(&warning));
    buffer_free(&warning);
}

static bool pair_metrics(struct builder *builder, const struct profile *profile, const char *named,
                         metric_id *metrics, struct error *error)
{
    struct profile *sum = builder->profile;
    struct profile_pair pair = {sum, profile, "an earlier file", "a later one", named};
    metric_id common = metric_common_default(&pair, &sum->origin, error);
    if (common == NO_METRIC)
        return false;
    builder_set_default_metric(builder, common);

    for (metric_id metric = 0; metric < sum->measures.count; metric++)
        if (metric_counterpart(sum, metric, profile, named) == NO_METRIC)
            warn_partial(sum, profile_metric(sum, metric));
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        metrics[metric] = metric_counterpart(profile, metric, sum, named);
    for (metric_id metric = 0; metric < profile->measures.count; metric++) {
        if (metrics[metric] != NO_METRIC)
            continue;
        metrics[metric] =
            builder_new_metric(builder, metric_spec_of(profile_metric(profile, metric)));
        warn_partial(sum, profile_metric(sum, metrics[metric]));
    }
    return true;
}

struct merge merge_start(const char *metric)
{
    struct builder *builder = builder_new(NULL);
    struct identity_rules rules = {IDENTITY_ALL_PARTS, .keeps_sites = true};
    return (struct merge){builder, identities_new(builder, rules), metric};
}

bool merge_add(struct merge *merge, const struct profile *profile, struct error *error)
{
    struct builder *builder = merge->builder;
    struct profile *sum = builder->profile;
    bool is_first = sum->measures.count == 0;
    metric_id *metrics;
    if (is_first) {
        metrics = graft_all_metrics(builder, profile);
        builder_set_default_metric(builder, profile->default_metric);
    } else {
        metrics = xmalloc(profile->measures.count, sizeof *metrics);
        if (!pair_metrics(builder, profile, merge->metric, metrics, error)) {
            free(metrics);
            return false;
        }
    }

    frame_id *frames = identities_add(merge->identities, profile);
    struct graft graft = {profile, frames, metrics, .keep_repeats = true};
    graft_tree(builder, &graft);
    if (profile->has_graph && (is_first || sum->has_graph))
        graft_graph(builder, &graft);
    else
        sum->has_graph = false;
    free(frames);
    free(metrics);
    return true;
}

struct profile *merge_finish(struct merge *merge, struct error *error)
{
    identities_free(merge->identities);
    return builder_finish(merge->builder, error);
}

void merge_abandon(struct merge *merge)
{
    identities_free(merge->identities);
    builder_free(merge->builder);
}
