/* Making and forgetting the children of a row. */
#include <math.h>

#include "model/base/number.h"
#include "model/view/method.h"
#include "model/view/order.h"
#include "model/view/thresholds.h"

/* Flat rows overlap in their totals, so there it is self that tells what changed. */
static uint64_t delta_size(const struct view *view, const struct row_source *source)
{
    if (!profile_is_diff(view->profile))
        return 0;
    struct cost new = view->method->measure(view, source, view->options.metric, SIDE_NEW);
    struct cost old = view->method->measure(view, source, view->options.metric, SIDE_OLD);
    amount delta = view->method->is_list
                       ? scaling_delta(&view->options.scaling, old.self, new.self)
                       : scaling_delta(&view->options.scaling, old.total, new.total);
    /* The bits of a double that is not negative order as the number does. */
    union {
        double size;
        uint64_t bits;
    } key = {(double)fabsl(delta)};
    return key.bits;
}

/* What is to come first has the largest size. */
static uint64_t sort_size(const struct view *view, const struct row_source *source, size_t index,
                          metric_id calls)
{
    if (view->ranks_functions_first) {
        unsigned flags = frame_function(view->profile->symbols, source->frame)->flags;
        uint64_t rank = flags & FUNCTION_CONTAINER ? 0 : flags & FUNCTION_PART ? 1 : 2;
        return rank << 62 |
               MIN(magnitude(
                       view->method->measure(view, source, view->options.metric, SIDE_NEW).total),
                   UINT64_MAX >> 2);
    }
    switch (view->options.sort) {
    case SORT_TOTAL:
        return magnitude(view->method->measure(view, source, view->options.metric, SIDE_NEW).total);
    case SORT_SELF:
        return magnitude(view->method->measure(view, source, view->options.metric, SIDE_NEW).self);
    case SORT_CALLS:
        return calls == NO_METRIC
                   ? 0
                   : magnitude(view->method->measure(view, source, calls, SIDE_NEW).total);
    case SORT_DELTA:
        return delta_size(view, source);
    case SORT_INPUT:
        return UINT32_MAX - index;
    default:
        return 0;
    }
}

static struct row make_row(const struct view *view, struct row *parent,
                           const struct row_source *source)
{
    struct row row = {.parent = parent, .source = *source, .kind = ROW_FUNCTION};
    row.depth = parent->kind == ROW_ROOT ? 0 : parent->depth + 1;
    if (view->method->row_kind != ROW_ROOT)
        row.kind = view->method->row_kind;
    else if (source->frame == NO_FRAME)
        row.kind = ROW_NO_FRAME;
    else if (frame_is_group(view->profile->symbols, source->frame))
        row.kind = ROW_GROUP;
    for (enum side side = 0; side < view->profile->side_count; side++)
        row.cost[side] = view->method->measure(view, source, view->options.metric, side);
    return row;
}

/* Edges of a call graph are not bounded by the profile's total, so their sum could overflow. */
static void hide(const struct view *view, const struct row_source *source, struct row *hidden)
{
    hidden->source.index++;
    for (enum side side = 0; side < view->profile->side_count; side++) {
        struct cost cost = view->method->measure(view, source, view->options.metric, side);
        struct cost *sum = &hidden->cost[side];
        sum->self = saturating_sum(sum->self, cost.self);
        sum->total = saturating_sum(sum->total, view->method->is_list ? cost.self : cost.total);
    }
}

/* In a tree of containers, a count of 0 is a finding. */
static bool is_omitted(const struct view *view, const struct row_source *source)
{
    if (!view->options.omits_zeros || view_metric(view)->per_node ||
        view->profile->metrics.count == 1 || view->profile->origin->containment)
        return false;
    for (enum side side = 0; side < view->profile->side_count; side++) {
        struct cost cost = view->method->measure(view, source, view->options.metric, side);
        if (cost.self || cost.total)
            return false;
    }
    return !view->options.search || !view->method->leads_to(view, source, view->options.search);
}

static size_t rank_shown(const struct view *view, const struct row *row,
                         const struct listing *listing, struct ranked *ranked, struct row *hidden)
{
    bool shows_all =
        view->method->splits_samples || (row->kind == ROW_ROOT && view->method->has_subject);
    metric_id calls =
        view->options.sort == SORT_CALLS ? metrics_count(&view->profile->metrics) : NO_METRIC;
    size_t count = 0;
    for (size_t i = 0; i < listing->sources.count; i++) {
        const struct row_source *source = &listing->sources.items[i];
        if (!shows_all && is_omitted(view, source))
            continue;
        if (!shows_all && !thresholds_pass(view, source)) {
            hide(view, source, hidden);
            continue;
        }
        uint64_t size = sort_size(view, source, i, calls);
        ranked[count++] =
            (struct ranked){view->options.reverse ? size : ~size, source->frame, (uint32_t)i};
    }
    return count;
}

uint32_t view_expand(struct view *view, struct row *row)
{
    if (row->children || (row->kind != ROW_ROOT && !view_has_children(view, row)))
        return row->child_count;
    struct listing listing = {0};
    view->method->list(view, row, &listing);

    struct row hidden = {
        .parent = row, .kind = ROW_HIDDEN, .depth = row->kind == ROW_ROOT ? 0 : row->depth + 1};
    struct ranked *ranked = xmalloc(listing.sources.count, sizeof *ranked);
    size_t passed = rank_shown(view, row, &listing, ranked, &hidden);
    size_t shown = view->options.top && !view->method->splits_samples
                       ? MIN(passed, view->options.top)
                       : passed;
    order_ranked(ranked, passed, shown, view->profile->symbols,
                 view->options.reverse && view->options.sort == SORT_NAME);
    for (size_t i = shown; i < passed; i++)
        hide(view, &listing.sources.items[ranked[i].index], &hidden);
    for (size_t i = 0; i < listing.omitted.count; i++)
        hide(view, &listing.omitted.items[i], &hidden);
    hidden.cut_by_top = shown < passed || listing.omitted.count;

    row->child_count = (uint32_t)shown + (hidden.source.index > 0);
    row->children = xmalloc(row->child_count, sizeof *row->children);
    row->child_members = listing.members;
    for (size_t i = 0; i < shown; i++)
        row->children[i] = make_row(view, row, &listing.sources.items[ranked[i].index]);
    if (hidden.source.index)
        row->children[shown] = hidden;
    free(ranked);
    array_free(&listing.sources);
    array_free(&listing.omitted);
    return row->child_count;
}

void view_forget(struct row *row)
{
    const struct row *stop = row->parent;
    while (row != stop) {
        if (row->children && row->child_count) {
            struct row *child = &row->children[--row->child_count];
            if (child->children)
                row = child;
            continue;
        }
        free(row->children);
        free(row->child_members);
        row->children = NULL;
        row->child_members = NULL;
        row = row->parent;
    }
}

/* A walk has no more use for the members of a row that it has entered, so those of the children
 * take their place. Otherwise a deep recursion would need memory by the square of its depth. */
static void reuse_members(struct row *row)
{
    size_t count = 0;
    for (uint32_t i = 0; i < row->child_count; i++)
        count += row->children[i].source.members ? row->children[i].source.index : 0;
    if (!row->depth || !row->child_members || count > row->source.index)
        return;
    struct member *room = row->source.members;
    for (uint32_t i = 0; i < row->child_count; i++) {
        struct row_source *child = &row->children[i].source;
        if (!child->members)
            continue;
        child->members = memcpy(room, child->members, child->index * sizeof *room);
        room += child->index;
    }
    free(row->child_members);
    row->child_members = NULL;
}

struct row *view_walk(struct view *view, struct row *row)
{
    if (view_expand(view, row)) {
        reuse_members(row);
        return row->children;
    }
    while (row->parent) {
        struct row *next = row_next_sibling(row);
        if (next)
            return next;
        row = row->parent;
        if (row->parent)
            view_forget(row);
    }
    return NULL;
}
