#include "model/compare/merge.h"

#include "model/builder/graft.h"
#include "model/compare/common_metrics.h"

/* A metric that only some of the files have stays, since nothing may be lost, but it is not the
 * default, and a warning says that its sum is a partial one. */
static void warn_partial(struct builder *builder, const struct metric *metric)
{
    struct buffer warning = {0};
    buffer_printf(&warning, "only some of the files have the metric '%s'", metric->name);
    origin_warn(builder_origin(builder), buffer_text(&warning));
    buffer_free(&warning);
}

static bool pair_metrics(struct builder *builder, const struct metrics *added, const char *named,
                         metric_id *metrics, struct error *error)
{
    const struct metrics *sum = builder_metrics(builder);
    struct metrics_pair pair = {sum, added, "an earlier file", "a later one", named};
    metric_id common = metric_common_default(&pair, builder, error);
    if (common == NO_METRIC)
        return false;
    builder_set_default_metric(builder, common);

    for (metric_id metric = 0; metric < sum->count; metric++)
        if (metric_counterpart(sum, metric, added, named) == NO_METRIC)
            warn_partial(builder, &sum->items[metric]);
    for (metric_id metric = 0; metric < added->count; metric++)
        metrics[metric] = metric_counterpart(added, metric, sum, named);
    for (metric_id metric = 0; metric < added->count; metric++) {
        if (metrics[metric] != NO_METRIC)
            continue;
        metrics[metric] = builder_new_metric(builder, metric_spec_of(&added->items[metric]));
        warn_partial(builder, &sum->items[metrics[metric]]);
    }
    return true;
}

struct merge merge_start(const char *metric)
{
    struct builder *builder = builder_new(NULL, NULL);
    struct identity_rules rules = {IDENTITY_ALL_PARTS, .keeps_sites = true};
    return (struct merge){builder, identities_new(builder, rules), metric};
}

bool merge_add(struct merge *merge, const struct recording *recording, struct error *error)
{
    struct builder *builder = merge->builder;
    metric_id *metrics;
    if (!builder_metrics(builder)->count) {
        metrics = graft_all_metrics(builder, recording);
        builder_set_default_metric(builder, recording->metrics.default_id);
    } else {
        metrics = xmalloc(recording->metrics.count, sizeof *metrics);
        if (!pair_metrics(builder, &recording->metrics, merge->metric, metrics, error)) {
            free(metrics);
            return false;
        }
    }
    frame_id *frames = identities_add(merge->identities, recording);
    graft_run(builder, &(struct graft){recording, frames, metrics, .keep_repeats = true});
    free(frames);
    free(metrics);
    return true;
}

struct recording *merge_finish(struct merge *merge, struct error *error)
{
    identities_free(merge->identities);
    return builder_finish(merge->builder, error);
}

void merge_abandon(struct merge *merge)
{
    identities_free(merge->identities);
    builder_free(merge->builder);
}
