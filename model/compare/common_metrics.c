#include "model/compare/common_metrics.h"

metric_id metric_counterpart(const struct profile *profile, metric_id metric,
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
    if (own->unit_unknown != theirs->unit_unknown &&
        !(named && profile_find_metric(profile, named) == metric))
        return NO_METRIC;
    struct metric_spec spec = metric_spec_of(theirs);
    return metric_has_unit_of(own, &spec) ? found : NO_METRIC;
}

static bool has_unknown_unit(const struct profile *profile)
{
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        if (profile_metric(profile, metric)->unit_unknown)
            return true;
    return false;
}

static void fail_unrelated(const struct profile_pair *pair, struct error *error)
{
    struct buffer text = {0};
    buffer_printf(&text, "no metric in common: %s has ", pair->first_role);
    profile_list_metrics(pair->first, &text);
    buffer_printf(&text, "; %s has ", pair->second_role);
    profile_list_metrics(pair->second, &text);
    if (has_unknown_unit(pair->first) != has_unknown_unit(pair->second))
        buffer_add_text(&text, ". Folded weights have no known unit: if they are samples, say so "
                               "with --metric samples; if times, give --period");
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void describe_default(struct buffer *out, const struct profile *profile, const char *role)
{
    const struct metric *metric = profile_metric(profile, profile->default_metric);
    buffer_printf(out, "%s measures %s%s", role, metric->name,
                  metric->unweighted ? " without its periods" : "");
}

static char *explain_no_default(const struct profile_pair *pair, metric_id common)
{
    struct buffer text = {0};
    describe_default(&text, pair->first, pair->first_role);
    buffer_add_text(&text, ", but ");
    describe_default(&text, pair->second, pair->second_role);
    buffer_printf(&text, ": to go by something that both have, name it, as in --metric %s",
                  profile_metric(pair->first, common)->name);
    return buffer_release(&text);
}

metric_id metric_common_default(const struct profile_pair *pair, struct origin *result,
                                struct error *error)
{
    const struct profile *first = pair->first, *second = pair->second;
    if (metric_counterpart(first, first->default_metric, second, pair->named) != NO_METRIC)
        return first->default_metric;
    metric_id common = metric_counterpart(second, second->default_metric, first, pair->named);
    if (common != NO_METRIC)
        return common;
    for (metric_id metric = 0; metric < second->measures.count && common == NO_METRIC; metric++)
        common = metric_counterpart(second, metric, first, pair->named);
    if (common == NO_METRIC)
        fail_unrelated(pair, error);
    else if (!result->no_default)
        result->no_default = explain_no_default(pair, common);
    return common;
}
