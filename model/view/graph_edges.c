/* Callers and callees in a call graph. Below the subject each row is one edge, with the cost that
 * the file gives it, whatever rows lie above. A function already on the way is not opened again. */
#include "model/totals.h"
#include "model/view/method.h"

#define NO_EDGE UINT32_MAX

/* The end of an edge at which a row stands, and the end that its children show. */
static struct graph_pair oriented(const struct view *view, size_t entry)
{
    struct graph_pair pair = graph_pair_at(view->profile->graph, entry);
    return !view->method->goes_up ? pair : (struct graph_pair){pair.callee, pair.caller};
}

/* The edges of each frame as a linked list: first its head by frame, then the links by entry. */
static bool link_edges(struct view *view, struct error *error)
{
    (void)error;
    size_t frame_count = symbols_frame_count(view->profile->symbols);
    size_t entry_count = graph_entry_count(view->profile->graph);
    uint32_t *links = xmalloc(frame_count + entry_count, sizeof *links);
    for (size_t frame = 0; frame < frame_count; frame++)
        links[frame] = NO_EDGE;
    for (size_t entry = entry_count; entry--;) {
        struct graph_pair pair = oriented(view, entry);
        if (pair.caller == NO_FRAME || pair.callee == NO_FRAME)
            continue;
        links[frame_count + entry] = links[pair.caller];
        links[pair.caller] = (uint32_t)entry;
    }
    view->state = links;
    return true;
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    const struct symbols *symbols = view->profile->symbols;
    if (row->kind == ROW_ROOT) {
        frame_id subject = symbols->functions.items[view->options.subject].frame;
        array_push(&listing->sources, (struct row_source){subject, NO_EDGE, NULL});
        return;
    }
    const uint32_t *links = view->state;
    for (uint32_t edge = links[row->source.frame]; edge != NO_EDGE;
         edge = links[symbols_frame_count(symbols) + edge])
        array_push(&listing->sources, (struct row_source){oriented(view, edge).callee, edge, NULL});
}

static bool has_children(const struct view *view, const struct row *row)
{
    for (const struct row *above = row->parent; above; above = above->parent)
        if (above->source.frame == row->source.frame)
            return false;
    return ((const uint32_t *)view->state)[row->source.frame] != NO_EDGE;
}

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    if (source->index == NO_EDGE)
        return totals_by_function(view->profile, metric, side)[view->options.subject];
    int64_t value = graph_value(view->profile->graph, source->index, metric, side);
    return (struct cost){profile_metric(view->profile, metric)->per_node ? value : 0, value};
}

static void measure_runs(const struct view *view, const struct row_source *source,
                         const struct run_costs *costs, struct cost *by_run)
{
    if (source->index == NO_EDGE)
        run_costs_add_function(costs, view->options.subject, by_run);
    else
        run_costs_add_edge(costs, graph_pair_at(view->profile->graph, source->index), by_run);
}

#define OF_EDGES                                                                                   \
    .has_subject = true, .reads_graph = true, .open = link_edges, .list = list,                    \
    .has_children = has_children, .measure = measure, .measure_runs = measure_runs,                \
    .leads_to = source_is_found

const struct view_method method_graph_callers = {"Callers", OF_EDGES, .goes_up = true};
const struct view_method method_graph_callees = {"Callees", OF_EDGES};
