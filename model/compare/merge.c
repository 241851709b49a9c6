#include "model/compare/merge.h"

#include "model/builder/graft.h"
#include "model/compare/stable_name.h"

metric_id merge_counterpart(const struct profile *profile, metric_id metric,
                            const struct profile *other, const char *named)
{
    const struct metric *own = profile_metric(profile, metric);
    metric_id found = profile_find_metric(other, own->name);
    if (found == NO_METRIC && profile_find_metric(profile, own->family) == metric)
        found = profile_find_metric(other, own->family);
    if (found == NO_METRIC)
        return NO_METRIC;
    const struct metric *theirs = profile_metric(other, found);
    if (profile_find_metric(profile, theirs->name) != NO_METRIC &&
        profile_find_metric(profile, theirs->name) != metric)
        return NO_METRIC;
    if (own->unit_unknown != theirs->unit_unknown)
        return named && profile_find_metric(profile, named) == metric ? found : NO_METRIC;
    return strcmp(metric_unit_name(own), metric_unit_name(theirs)) == 0 ? found : NO_METRIC;
}

static bool has_unknown_unit(const struct profile *profile)
{
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        if (profile_metric(profile, metric)->unit_unknown)
            return true;
    return false;
}

bool merge_fail_unrelated(const struct profile *first, const char *first_role,
                          const struct profile *second, const char *second_role,
                          struct error *error)
{
    struct buffer text = {0};
    buffer_printf(&text, "no metric in common: %s has ", first_role);
    profile_list_metrics(first, &text);
    buffer_printf(&text, "; %s has ", second_role);
    profile_list_metrics(second, &text);
    if (has_unknown_unit(first) != has_unknown_unit(second))
        buffer_add_text(&text, ". Folded weights have no known unit: if they are samples, say so "
                               "with --metric samples; if times, give --period");
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}

static void forget_run(void *scratch, struct function_spec *function)
{
    function->name = name_across_runs(function->name, scratch);
    if (function->flags & FUNCTION_ID_OF_RUN)
        function->discriminator = 0;
}

/* A metric that only some of the files have stays, since nothing may be lost, but it is not the
 * default, and a warning says that its sum is a partial one. */
static void warn_partial(struct profile *sum, const struct metric *metric)
{
    struct buffer warning = {0};
    buffer_printf(&warning, "only some of the files have the metric '%s'", metric->name);
    origin_warn(&sum->origin, buffer_text(&warning));
    buffer_free(&warning);
}

/* Returns the id of a metric that both have, or NO_METRIC. */
static metric_id common_metric(const struct profile *sum, const struct profile *profile,
                               const char *named)
{
    if (merge_counterpart(sum, sum->default_metric, profile, named) != NO_METRIC)
        return sum->default_metric;
    metric_id common = merge_counterpart(profile, profile->default_metric, sum, named);
    for (metric_id metric = 0; metric < profile->measures.count && common == NO_METRIC; metric++)
        common = merge_counterpart(profile, metric, sum, named);
    return common;
}

static bool pair_metrics(struct builder *builder, const struct profile *profile, const char *named,
                         metric_id *metrics, struct error *error)
{
    struct profile *sum = builder->profile;
    metric_id common = common_metric(sum, profile, named);
    if (common == NO_METRIC)
        return merge_fail_unrelated(sum, "what precedes it", profile, "this file", error);
    builder_set_default_metric(builder, common);
    for (metric_id metric = 0; metric < sum->measures.count; metric++)
        if (merge_counterpart(sum, metric, profile, named) == NO_METRIC)
            warn_partial(sum, profile_metric(sum, metric));
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        metrics[metric] = merge_counterpart(profile, metric, sum, named);

    for (metric_id metric = 0; metric < profile->measures.count; metric++) {
        if (metrics[metric] != NO_METRIC)
            continue;
        const struct metric *own = profile_metric(profile, metric);
        struct metric_spec spec = metric_spec_of(own);
        size_t known = sum->measures.count;
        metrics[metric] = builder_metric(builder, &spec);
        if (metrics[metric] < known)
            return error_set(error,
                             "its metric '%s' is not in the same unit as in the files before it",
                             own->name);
        warn_partial(sum, own);
    }
    return true;
}

bool merge_add(struct builder *builder, const struct profile *profile, const char *metric,
               struct error *error)
{
    struct profile *sum = builder->profile;
    bool is_first = sum->measures.count == 0;
    metric_id *metrics;
    if (is_first) {
        metrics = graft_all_metrics(builder, profile);
        builder_set_default_metric(builder, profile->default_metric);
    } else {
        metrics = xmalloc(profile->measures.count, sizeof *metrics);
        if (!pair_metrics(builder, profile, metric, metrics, error)) {
            free(metrics);
            return false;
        }
    }
    struct buffer scratch = {0};
    frame_id *frames = graft_all_frames(builder, profile->symbols, forget_run, &scratch);
    struct graft graft = {profile, frames, metrics, .keep_repeats = true};
    graft_tree(builder, &graft);
    if (profile->has_graph && (is_first || sum->has_graph))
        graft_graph(builder, &graft);
    else
        sum->has_graph = false;
    buffer_free(&scratch);
    free(frames);
    free(metrics);
    return true;
}
