#include "model/view/thresholds.h"

#include <math.h>

#include "model/totals.h"
#include "model/view/method.h"
#include "model/view/values.h"

static struct search *find_exempt(const struct profile *profile)
{
    bool *functions = xcalloc(profile->symbols->functions.count, sizeof *functions);
    for (size_t i = 0; i < profile->details.list.count; i++) {
        const struct detail *detail = &profile->details.list.items[i];
        functions[node_function(profile, detail->owner)] |= detail->is_exempt;
    }
    if (memchr(functions, true, profile->symbols->functions.count))
        return search_new(profile, functions);
    free(functions);
    return NULL;
}

void thresholds_prepare(struct view *view)
{
    const struct thresholds *thresholds = &view->options.thresholds;
    view->time_metric = thresholds->time != 0
                            ? metrics_time(&view->profile->metrics, view->options.metric)
                            : NO_METRIC;
    view->count_metric =
        thresholds->count != 0 ? metrics_count(&view->profile->metrics) : NO_METRIC;
    if (view->count_metric != NO_METRIC)
        view->exempt = find_exempt(view->profile);
}

/* The row's total; for `calls`, which has none in a tree, the most that it or a row below has. */
static amount reach(const struct view *view, const struct row_source *source, metric_id metric,
                    enum side side)
{
    int64_t stored = view_is_top_down(view) && source->index != ROOT_NODE
                         ? totals_by_node(view->profile, metric, side)[source->index]
                         : view->method->measure(view, source, metric, side).total;
    amount value = fabsl(metric_amount(profile_metric(view->profile, metric), stored));
    return side == SIDE_OLD ? value * view->options.scaling.factor : value;
}

/* A typed 0.1 has no exact binary form, and a value equal to a threshold must pass. */
static bool at_least(amount value, amount threshold)
{
    return value >= threshold * (1 - 1e-17L);
}

static bool reaches(const struct view *view, const struct row_source *source, metric_id metric,
                    amount threshold)
{
    for (enum side side = 0; side < view->profile->side_count; side++)
        if (metric == NO_METRIC || at_least(reach(view, source, metric, side), threshold))
            return true;
    return false;
}

static bool reaches_percent(const struct view *view, const struct row_source *source)
{
    amount percent = view->options.thresholds.percent;
    if (percent == 0)
        return true;
    for (enum side side = 0; side < view->profile->side_count; side++) {
        amount value = reach(view, source, view->options.metric, side);
        if (value != 0 && at_least(value * 100, percent * view_percent_base(view, side)))
            return true;
    }
    return false;
}

bool thresholds_pass(const struct view *view, const struct row_source *source)
{
    const struct view_options *options = &view->options;
    if (reaches(view, source, view->time_metric, options->thresholds.time) &&
        reaches_percent(view, source) &&
        (reaches(view, source, view->count_metric, options->thresholds.count) ||
         (view->exempt && view->method->leads_to(view, source, view->exempt))))
        return true;
    return options->search && view->method->leads_to(view, source, options->search);
}
