#include "model/compare/common_metrics.h"

metric_id metric_counterpart(const struct metrics *metrics, metric_id metric,
                             const struct metrics *other, const char *named)
{
    const struct metric *own = &metrics->items[metric];
    metric_id found = metrics_find(other, own->name);
    if (found == NO_METRIC && metrics_find(metrics, own->family) == metric)
        found = metrics_find(other, own->family);
    if (found == NO_METRIC)
        return NO_METRIC;

    const struct metric *theirs = &other->items[found];
    if (metrics_find(metrics, theirs->name) != NO_METRIC &&
        metrics_find(metrics, theirs->name) != metric)
        return NO_METRIC;
    if (own->unit_unknown != theirs->unit_unknown &&
        !(named && metrics_find(metrics, named) == metric))
        return NO_METRIC;
    struct metric_spec spec = metric_spec_of(theirs);
    return metric_has_unit_of(own, &spec) ? found : NO_METRIC;
}

static bool has_unknown_unit(const struct metrics *metrics)
{
    for (metric_id metric = 0; metric < metrics->count; metric++)
        if (metrics->items[metric].unit_unknown)
            return true;
    return false;
}

static void fail_unrelated(const struct metrics_pair *pair, struct error *error)
{
    struct buffer text = {0};
    buffer_printf(&text, "no metric in common: %s has ", pair->first_role);
    metrics_list(pair->first, &text);
    buffer_printf(&text, "; %s has ", pair->second_role);
    metrics_list(pair->second, &text);
    if (has_unknown_unit(pair->first) != has_unknown_unit(pair->second))
        buffer_add_text(&text, ". Collapsed stacks have no known unit: give --metric samples to "
                               "compare sample counts, or --period to compare times");
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void describe_default(struct buffer *out, const struct metrics *metrics, const char *role)
{
    const struct metric *metric = &metrics->items[metrics->default_id];
    buffer_printf(out, "%s measures %s%s", role, metric->name,
                  metric->unweighted ? " without its periods" : "");
}

static void deny_default(const struct metrics_pair *pair, metric_id common, struct builder *result)
{
    struct buffer text = {0};
    describe_default(&text, pair->first, pair->first_role);
    buffer_add_text(&text, ", but ");
    describe_default(&text, pair->second, pair->second_role);
    buffer_printf(&text, ": choose a metric that both have, such as --metric %s",
                  pair->first->items[common].name);
    builder_deny_default_metric(result, buffer_text(&text));
    buffer_free(&text);
}

metric_id metric_common_default(const struct metrics_pair *pair, struct builder *result,
                                struct error *error)
{
    const struct metrics *first = pair->first, *second = pair->second;
    if (metric_counterpart(first, first->default_id, second, pair->named) != NO_METRIC)
        return first->default_id;
    metric_id common = metric_counterpart(second, second->default_id, first, pair->named);
    if (common != NO_METRIC)
        return common;
    for (metric_id metric = 0; metric < second->count && common == NO_METRIC; metric++)
        common = metric_counterpart(second, metric, first, pair->named);
    if (common == NO_METRIC)
        fail_unrelated(pair, error);
    else
        deny_default(pair, common, result);
    return common;
}
