#include "model/view/values.h"

#include <math.h>

#include "model/base/number.h"
#include "model/totals.h"

amount view_amount(const struct view *view, int64_t stored, enum side side)
{
    amount value = metric_amount(view_metric(view), stored);
    return side == SIDE_OLD ? value * view->options.scaling.factor : value;
}

struct amounts row_amounts(const struct view *view, const struct row *row, enum side side)
{
    return (struct amounts){view_amount(view, row->cost[side].self, side),
                            view_amount(view, row->cost[side].total, side)};
}

amount view_delta(const struct view *view, int64_t old, int64_t new)
{
    return scaling_delta(&view->options.scaling, old, new) / (amount)view_metric(view)->scale;
}

amount view_percent_base(const struct view *view, enum side side)
{
    return fabsl(view_amount(view, view->percent_base[side], side));
}

amount view_percent(const struct view *view, amount value, enum side side)
{
    amount base = view_percent_base(view, side);
    return base != 0 ? value * 100 / base : 0;
}

amount view_total(const struct view *view, enum side side)
{
    return view_amount(view, totals_sum(view->profile, view->options.metric, side), side);
}

bool row_has_self_cost(const struct view *view, const struct row *row)
{
    return !row->depth || view_is_top_down(view) ||
           (!view->method->goes_up && !view->profile->graph);
}

static bool reads_graph_totals(const struct view *view)
{
    return view->profile->graph && view->method->reads_graph && !view_metric(view)->per_node;
}

bool row_total_is_bound(const struct view *view, const struct row *row)
{
    if (row->kind != ROW_FUNCTION || !reads_graph_totals(view))
        return false;
    frame_id own = row->source.frame, above = row->parent->source.frame;
    return graph_is_bound(view->profile->graph, view->method->goes_up && row->depth
                                                    ? (struct graph_pair){own, above}
                                                    : (struct graph_pair){above, own});
}

bool view_has_bounds(const struct view *view)
{
    const struct profile *profile = view->profile;
    return reads_graph_totals(view) && profile->graph->bounds.count &&
           memchr(profile->graph->bounds.items, true, profile->graph->bounds.count);
}

bool row_is_hot(const struct view *view, const struct row *row)
{
    uint64_t self = magnitude(row->cost[SIDE_NEW].self);
    uint64_t whole = magnitude(view_metric(view)->grand_total[SIDE_NEW]);
    return row->kind == ROW_FUNCTION && !view_metric(view)->per_node &&
           self * 2 > magnitude(row->cost[SIDE_NEW].total) && self >= (whole + 99) / 100;
}

enum row_status row_status(const struct row *row)
{
    bool in_old = row->cost[SIDE_OLD].total || row->cost[SIDE_OLD].self;
    bool in_new = row->cost[SIDE_NEW].total || row->cost[SIDE_NEW].self;
    return in_old == in_new ? ROW_IN_BOTH : in_new ? ROW_NEW : ROW_GONE;
}

amount row_calls(const struct view *view, const struct row *row, enum side side)
{
    metric_id calls = metrics_calls(&view->profile->metrics);
    if (calls == NO_METRIC || row->kind != ROW_FUNCTION)
        return 0;
    return metric_amount(profile_metric(view->profile, calls),
                         view_measure(view, row, calls, side).self);
}

static amount measured(const struct view *view, const struct row *row, metric_id id, enum side side,
                       bool of_self)
{
    const struct metric *metric = profile_metric(view->profile, id);
    struct cost cost = view_measure(view, row, id, side);
    return metric_amount(metric, of_self || metric->per_node ? cost.self : cost.total);
}

amount row_column(const struct view *view, const struct row *row, const struct column *column,
                  enum side side, bool of_self)
{
    if (row->kind == ROW_ROOT || row->kind == ROW_HIDDEN ||
        (of_self && !row_has_self_cost(view, row)))
        return NAN;
    amount value = measured(view, row, column->metric, side, of_self);
    if (column->divisor == NO_METRIC)
        return side == SIDE_OLD ? value * column->old_factor : value;
    amount divisor = measured(view, row, column->divisor, side, of_self);
    return divisor == 0 ? NAN : value / divisor;
}
