#include "model/view/view.h"

#include "model/totals.h"
#include "model/view/changes.h"
#include "model/view/method.h"
#include "model/view/thresholds.h"

const char *const view_names[VIEW_KIND_COUNT] = {"top-down", "bottom-up", "flat",    "flame",
                                                 "timeline", "labels",    "callers", "callees"};
const char *const sort_names[SORT_KEY_COUNT] = {"auto", "total", "self", "calls",
                                                "name", "delta", "input"};

const struct view_method *const view_methods[VIEW_KIND_COUNT] = {
    [VIEW_TOP_DOWN] = &method_top_down, [VIEW_BOTTOM_UP] = &method_bottom_up,
    [VIEW_FLAT] = &method_flat,         [VIEW_FLAME] = &method_flame,
    [VIEW_TIMELINE] = &method_timeline, [VIEW_LABELS] = &method_labels,
    [VIEW_CALLERS] = &method_callers,   [VIEW_CALLEES] = &method_callees,
};

static const struct view_method *method_for(const struct profile *profile, enum view_kind kind)
{
    const struct view_method *method = view_methods[kind];
    if (profile->graph && method->has_subject)
        return method->goes_up ? &method_graph_callers : &method_graph_callees;
    return method;
}

static enum sort_key default_sort(const struct view *view)
{
    if (view->method->splits_samples)
        return SORT_INPUT;
    if (profile_is_diff(view->profile))
        return SORT_DELTA;
    if (view->method->rows_are_nodes && !view->method->is_flame &&
        view->profile->stacks.repeats_siblings)
        return SORT_INPUT;
    return view->method->is_list && !view->ranks_functions_first ? SORT_SELF : SORT_TOTAL;
}

struct view *view_new(struct profile *profile, const struct view_options *options,
                      struct error *error)
{
    const struct metric *metric = profile_metric(profile, options->metric);
    if (metric->per_node && view_methods[options->kind]->needs_sums) {
        error_set(error, "'%s' does not add up along a stack, so the %s view cannot show it",
                  metric->name, view_names[options->kind]);
        return NULL;
    }
    struct view *view = xcalloc(1, sizeof *view);
    view->profile = profile_share(profile);
    view->options = *options;
    view->method = method_for(profile, options->kind);
    view->ranks_functions_first = options->sort == SORT_DEFAULT && options->kind == VIEW_FLAT &&
                                  profile->origin->has_parts && !profile_is_diff(profile);
    if (view->options.sort == SORT_DEFAULT)
        view->options.sort = default_sort(view);
    if (view->options.scaling.factor == 0)
        view->options.scaling.factor = 1;
    for (enum side side = 0; side < profile->side_count; side++) {
        int64_t total = totals_sum(profile, options->metric, side);
        view->root.cost[side].total = total;
        view->percent_base[side] = options->percent_of_filtered ? total : metric->grand_total[side];
    }
    thresholds_prepare(view);
    view->run_cache = profile->averaging ? run_cache_new() : NULL;
    if (!view->method->open || view->method->open(view, error))
        return view;
    view_free(view);
    return NULL;
}

void view_free(struct view *view)
{
    if (!view)
        return;
    view_forget(&view->root);
    (view->method->close && view->state ? view->method->close : free)(view->state);
    search_free(view->exempt);
    run_cache_free(view->run_cache);
    profile_release(view->profile);
    free(view);
}

void view_set_subject(struct view *view, function_id subject)
{
    view_forget(&view->root);
    view->options.subject = subject;
}

bool view_has_children(const struct view *view, const struct row *row)
{
    if (view->method->is_list || (row->kind != ROW_FUNCTION && row->kind != ROW_GROUP))
        return false;
    if (view->options.depth && row->depth + 1 >= view->options.depth)
        return false;
    return view->method->has_children(view, row);
}

struct cost view_measure(const struct view *view, const struct row *row, metric_id metric,
                         enum side side)
{
    return view->method->measure(view, &row->source, metric, side);
}

bool source_is_found(const struct view *view, const struct row_source *source,
                     const struct search *search)
{
    return search->functions[frame_function_id(view->profile->symbols, source->frame)];
}

bool view_leads_to(const struct view *view, const struct row *row, const struct search *search)
{
    return row->kind != ROW_HIDDEN && view->method->leads_to(view, &row->source, search);
}

struct detail_range view_details(const struct view *view, const struct row *row)
{
    if (view_is_top_down(view) && (row->kind == ROW_FUNCTION || row->kind == ROW_GROUP))
        return details_of(&view->profile->details, row->source.index);
    if (row->kind == ROW_FUNCTION && row->depth == 0)
        return totals_function_details(
            view->profile, frame_function_id(view->profile->symbols, row->source.frame));
    return (struct detail_range){0};
}

bool view_is_estimate(const struct view *view)
{
    return view->profile->origin->estimate && !view->method->splits_samples &&
           !(view->profile->graph && view->method->reads_graph);
}
