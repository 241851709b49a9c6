#include "model/view/hot_path.h"

#include <math.h>

#include "model/totals.h"
#include "model/view/changes.h"
#include "model/view/outline.h"
#include "model/view/values.h"

static amount weigh(const struct view *view, int64_t old, int64_t new)
{
    return profile_is_diff(view->profile) ? view_delta(view, old, new) : fabsl((amount) new);
}

static amount own_weight(const struct view *view, const struct row *row)
{
    return weigh(view, row->cost[SIDE_OLD].self, row->cost[SIDE_NEW].self);
}

static amount whole_weight(const struct view *view, const struct row *row)
{
    if (view->method->is_list)
        return own_weight(view, row);
    if (view_is_top_down(view) && view_metric(view)->per_node && !profile_is_diff(view->profile))
        return weigh(
            view, 0,
            totals_by_node(view->profile, view->options.metric, SIDE_NEW)[row->source.index]);
    return weigh(view, row->cost[SIDE_OLD].total, row->cost[SIDE_NEW].total);
}

static bool heaviest_is_first(const struct view *view)
{
    return view->options.sort == (view->method->is_list ? SORT_SELF : SORT_TOTAL) &&
           !view->options.reverse && !view->method->splits_samples &&
           !profile_is_diff(view->profile) && !view_metric(view)->per_node;
}

/* NULL unless one weighs more than `least`. */
static struct row *heaviest_child(struct view *view, struct row *row, amount least)
{
    uint32_t count = outline_expand(view, row);
    struct row *heaviest = NULL;
    for (uint32_t i = 0; i < (heaviest_is_first(view) ? MIN(count, 1) : count); i++) {
        struct row *child = &row->children[i];
        amount weight = child->kind == ROW_HIDDEN ? 0 : whole_weight(view, child);
        if (weight > least) {
            heaviest = child;
            least = weight;
        }
    }
    return heaviest;
}

struct row *hot_path_end(struct view *view, struct row *row)
{
    /* Going up to callers, a row's self cost is a part of theirs, not a rival to it. */
    bool goes_down = !view->method->goes_up && !view->method->is_list;
    while (!row_is_costly(row)) {
        struct row *child =
            heaviest_child(view, row, goes_down ? fmaxl(own_weight(view, row), 0) : 0);
        if (!child)
            break;
        row = child;
    }
    return row;
}

static node_id node_that_grew_most(const struct view *view)
{
    const struct profile *profile = view->profile;
    const int64_t *old = profile_self(profile, view->options.metric, SIDE_OLD);
    const int64_t *new = profile_self(profile, view->options.metric, SIDE_NEW);
    struct {
        node_id node;
        amount increase;
    } any = {NO_NODE, 0}, significant = any;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        amount increase = old[node] || new[node] ? view_delta(view, old[node], new[node]) : 0;
        if (increase > any.increase) {
            any.node = node;
            any.increase = increase;
        }
        if (increase > significant.increase && !node_change_is_noise(view, node)) {
            significant.node = node;
            significant.increase = increase;
        }
    }
    return significant.node != NO_NODE ? significant.node : any.node;
}

static struct row *row_that_surely_grew_most(struct view *view)
{
    struct row *found = NULL;
    for (struct row *row = outline_first(view); row; row = row_next_sibling(row))
        if (row->kind != ROW_HIDDEN &&
            own_weight(view, row) > (found ? own_weight(view, found) : 0) &&
            !row_change(view, row, true).is_noise)
            found = row;
    return found;
}

struct row *worst_regression(struct view *view)
{
    if (view_is_top_down(view))
        return outline_find_node(view, node_that_grew_most(view));
    struct row *sure = view->method->is_list ? row_that_surely_grew_most(view) : NULL;
    if (sure)
        return sure;
    /* The subject of callers may have shrunk while one of them grew. */
    struct row *start = view->method->has_subject ? outline_first(view) : &view->root;
    struct row *end = start ? hot_path_end(view, start) : NULL;
    return end && end->kind != ROW_ROOT && whole_weight(view, end) > 0 ? end : NULL;
}
