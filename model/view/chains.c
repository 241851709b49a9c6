/* Rows are chains of calls, grown a frame at a time: bottom-up, callers and callees.
 * A row's source has the occurrences of its chain as members, ordered by origin. */
#include "model/totals.h"
#include "model/view/method.h"

struct members {
    ARRAY(struct member) list;
};

static frame_id frame_reached(const struct profile *profile, struct member member)
{
    return node_is_call(profile, member.reached) ? profile->stacks.nodes[member.reached].frame
                                                 : NO_FRAME;
}

/* Sorts members into a source for each frame that they have reached, keeping their order. */
static void group_by_frame(const struct view *view, const struct members *members,
                           struct listing *listing)
{
    uint32_t *groups = view->state; /* by frame: its source, plus one; all zeros between calls */
    size_t count = members->list.count;
    uint32_t *group_of = xmalloc(count, sizeof *group_of);
    for (size_t i = 0; i < count; i++) {
        frame_id frame = frame_reached(view->profile, members->list.items[i]);
        if (!groups[frame]) {
            array_push(&listing->sources, (struct row_source){.frame = frame});
            groups[frame] = (uint32_t)listing->sources.count;
        }
        group_of[i] = groups[frame] - 1;
        listing->sources.items[group_of[i]].index++;
    }

    listing->members = xmalloc(count, sizeof *listing->members);
    uint32_t *next = xmalloc(listing->sources.count, sizeof *next);
    for (uint32_t group = 0, start = 0; group < listing->sources.count; group++) {
        struct row_source *source = &listing->sources.items[group];
        source->members = listing->members + start;
        next[group] = start;
        start += source->index;
        groups[source->frame] = 0;
    }
    for (size_t i = 0; i < count; i++)
        listing->members[next[group_of[i]]++] = members->list.items[i];
    free(next);
    free(group_of);
}

static bool open_groups(struct view *view, struct error *error)
{
    (void)error;
    view->state = xcalloc(symbols_frame_count(view->profile->symbols), sizeof(uint32_t));
    return true;
}

static void gather_self_costs(const struct view *view, struct members *members)
{
    const struct profile *profile = view->profile;
    const int64_t *new = profile_self(profile, view->options.metric, SIDE_NEW);
    const int64_t *old =
        profile_is_diff(profile) ? profile_self(profile, view->options.metric, SIDE_OLD) : new;
    for (node_id node = 0; node < profile->stacks.count; node++)
        if (new[node] || old[node])
            array_push(&members->list, (struct member){node, node});
}

static void list_subject(const struct view *view, struct listing *listing)
{
    struct node_range nodes = totals_function_nodes(view->profile, view->options.subject);
    listing->members = xmalloc(nodes.count, sizeof *listing->members);
    for (size_t i = 0; i < nodes.count; i++)
        listing->members[i] = (struct member){nodes.items[i], nodes.items[i]};
    frame_id frame = view->profile->symbols->functions.items[view->options.subject].frame;
    if (nodes.count)
        array_push(&listing->sources,
                   (struct row_source){frame, (uint32_t)nodes.count, listing->members});
}

static void gather_callers(const struct profile *profile, const struct row_source *source,
                           struct members *members)
{
    for (uint32_t i = 0; i < source->index; i++) {
        node_id caller = profile->stacks.nodes[source->members[i].reached].parent;
        if (node_is_call(profile, caller))
            array_push(&members->list, (struct member){source->members[i].origin, caller});
    }
}

static int by_origin(const void *a, const void *b)
{
    return COMPARE(((const struct member *)a)->origin, ((const struct member *)b)->origin);
}

static void gather_callees(const struct profile *profile, const struct row_source *source,
                           struct members *members)
{
    bool ordered = true;
    for (uint32_t i = 0; i < source->index; i++) {
        node_id caller = source->members[i].reached;
        for (node_id node = caller + 1; node < profile->stacks.ends[caller];
             node = profile->stacks.ends[node]) {
            ordered &= !members->list.count || array_last(&members->list).origin < node;
            array_push(&members->list, (struct member){node, node});
        }
    }
    if (!ordered)
        qsort(members->list.items, members->list.count, sizeof *members->list.items, by_origin);
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    if (row->kind == ROW_ROOT && view->method->has_subject) {
        list_subject(view, listing);
        return;
    }
    struct members members = {0};
    if (row->kind == ROW_ROOT)
        gather_self_costs(view, &members);
    else if (!view->method->goes_up)
        gather_callees(view->profile, &row->source, &members);
    else
        gather_callers(view->profile, &row->source, &members);
    group_by_frame(view, &members, listing);
    array_free(&members.list);
}

static bool has_children(const struct view *view, const struct row *row)
{
    const struct profile *profile = view->profile;
    for (uint32_t i = 0; i < row->source.index; i++) {
        node_id node = row->source.members[i].reached;
        if (!view->method->goes_up ? profile->stacks.ends[node] > node + 1
                                   : node_is_call(profile, profile->stacks.nodes[node].parent))
            return true;
    }
    return false;
}

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    const struct profile *profile = view->profile;
    const int64_t *self = profile_self(profile, metric, side);
    struct cost cost = {0};
    for (uint32_t i = 0; i < source->index; i++)
        cost.self += self[source->members[i].origin];
    if (profile_metric(profile, metric)->per_node)
        return (struct cost){cost.self, cost.self};
    if (!view->method->has_subject) {
        bool is_top_row = source->members[0].origin == source->members[0].reached;
        return (struct cost){is_top_row ? cost.self : 0, cost.self};
    }

    /* A stack counts once: an occurrence below another adds nothing. */
    const int64_t *totals = totals_by_node(profile, metric, side);
    node_id counted_until = 0;
    for (uint32_t i = 0; i < source->index; i++) {
        node_id origin = source->members[i].origin;
        if (origin >= counted_until) {
            cost.total += totals[origin];
            counted_until = profile->stacks.ends[origin];
        }
    }
    return cost;
}

static void measure_runs(const struct view *view, const struct row_source *source,
                         const struct run_costs *costs, struct cost *by_run)
{
    node_id counted_until = 0;
    for (uint32_t i = 0; i < source->index; i++) {
        node_id origin = source->members[i].origin;
        run_costs_add_self(costs, origin, by_run);
        if (view->method->has_subject && origin >= counted_until) {
            run_costs_add_total(costs, origin, by_run);
            counted_until = view->profile->stacks.ends[origin];
        }
    }
    bool is_top_row = source->members[0].origin == source->members[0].reached;
    for (size_t run = 0; !view->method->has_subject && run < view->profile->recording->runs.count;
         run++)
        by_run[run] = (struct cost){is_top_row ? by_run[run].self : 0, by_run[run].self};
}

static bool leads_to(const struct view *view, const struct row_source *source,
                     const struct search *search)
{
    enum search_mark mark = !view->method->goes_up ? MARK_AT_OR_BELOW : MARK_AT_OR_ABOVE;
    for (uint32_t i = 0; i < source->index && source->frame != NO_FRAME; i++)
        if (search->marks[source->members[i].reached] & mark)
            return true;
    return false;
}

#define OF_CHAINS                                                                                  \
    .open = open_groups, .list = list, .has_children = has_children, .measure = measure,           \
    .measure_runs = measure_runs, .leads_to = leads_to

const struct view_method method_bottom_up = {"Function, then callers", OF_CHAINS, .goes_up = true,
                                             .needs_sums = true};
const struct view_method method_callers = {"Callers", OF_CHAINS, .goes_up = true,
                                           .has_subject = true};
const struct view_method method_callees = {"Callees", OF_CHAINS, .has_subject = true};
