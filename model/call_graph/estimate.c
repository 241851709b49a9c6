#include "model/call_graph/estimate.h"

#include "model/base/number.h"
#include "model/call_graph/leftovers.h"
#include "model/call_graph/shares.h"

/* Parts that come to this much are all of a vertex, but for the error of floating point. */
#define WHOLE_PART (1 - 1e-9)

/* A whole number to be given out in proportion to shares that are not whole. Each share rounds the
 * running sum, so no remainder is lost. */
struct remainder {
    amount shared, magnitude, running;
    int64_t content, given;
    uint32_t share_count;
    double part; /* of its vertex that the sharing paths are */
};

struct estimator {
    const struct call_graph *graph;
    const struct paths *paths;
    struct graph_costs default_costs;
    node_id *nodes, *folded_nodes; /* by path; the second are made when they get a cost */
    frame_id folded_frame;         /* NO_FRAME if every path was followed to its end */
};

static void add_share(struct remainder *remainder, double value)
{
    remainder->shared += value;
    remainder->magnitude += fabs(value);
    remainder->share_count++;
}

static int64_t round_share(struct remainder *remainder, double value)
{
    if (value != 0)
        remainder->running += value + ((amount)remainder->content - remainder->shared) *
                                          fabs(value) / remainder->magnitude;
    int64_t before = remainder->given, share;
    remainder->given =
        --remainder->share_count ? nearest_stored(remainder->running) : remainder->content;
    /* Costs of both signs can be too far apart, and then no column can hold them either. */
    return __builtin_sub_overflow(remainder->given, before, &share) ? INT64_MIN : share;
}

/* A vertex's remainder holds its self cost, less what lies in folded calls. Theirs holds the rest.
 */
static void fill_remainders(const struct estimator *estimator, const struct graph_costs *costs,
                            struct remainder *remainders, struct remainder *folded)
{
    amount rest = (amount)costs->grand_total;
    for (vertex_id vertex = 0; vertex < estimator->graph->vertices.keys.count; vertex++) {
        struct remainder *remainder = &remainders[vertex];
        bool is_whole = !folded->share_count || remainder->part >= WHOLE_PART;
        remainder->content = is_whole ? costs->self[vertex] : nearest_stored(remainder->shared);
        rest -= (amount)remainder->content;
    }
    folded->content = nearest_stored(rest);
}

static void explain_negative_self(struct builder *builder, node_id node)
{
    builder_detail(
        builder, node,
        &(struct detail_spec){SPAN("negative self"), DETAIL_ANY,
                              SPAN("its callees were recorded with more cost than its total")});
}

static node_id folded_node(const struct estimator *estimator, path_id path)
{
    node_id *node = &estimator->folded_nodes[path];
    if (*node == ROOT_NODE)
        *node = builder_child(estimator->graph->builder, estimator->nodes[path],
                              estimator->folded_frame);
    return *node;
}

/* Gives a leftover its cost below the folded calls that lead to it, in proportion to theirs. */
static void place_leftover(const struct estimator *estimator, metric_id metric, vertex_id vertex,
                           int64_t cost, const bool *leads_to_it, int64_t *folded)
{
    struct builder *builder = estimator->graph->builder;
    int64_t room = 0, passed = 0, placed = 0;
    for (path_id id = 0; id < estimator->paths->list.count; id++)
        room = saturating_sum(room, leads_to_it[id] ? folded[id] : 0);
    for (path_id id = 0; id < estimator->paths->list.count && room < INT64_MAX; id++) {
        if (!leads_to_it[id])
            continue;
        passed += folded[id];
        int64_t share = scale_down(MIN(cost, room), passed, room) - placed;
        if (share)
            builder_add(builder,
                        builder_child(builder, folded_node(estimator, id),
                                      vertex_frame(estimator->graph, vertex)),
                        metric, share);
        placed += share;
        folded[id] -= share;
    }
}

/* `folded` is by path: the cost of the calls that it did not follow. */
static void place_folded(const struct estimator *estimator, metric_id metric,
                         const struct graph_costs *costs, const struct remainder *remainders,
                         int64_t *folded)
{
    const struct paths *paths = estimator->paths;
    size_t vertex_count = estimator->graph->vertices.keys.count;
    double *unplaced = xcalloc(vertex_count, sizeof *unplaced);
    for (vertex_id id = 0; id < vertex_count && costs->grand_total > 0 && !costs->has_negative_self;
         id++)
        unplaced[id] =
            (double)(costs->self[id] - remainders[id].content) / (double)costs->grand_total;
    struct leftovers leftovers = leftovers_find(estimator->graph, paths, unplaced);
    bool *leads_to_it = xmalloc(paths->list.count, sizeof *leads_to_it);
    for (size_t i = 0; i < leftovers.count; i++) {
        vertex_id vertex = leftovers.vertices[i];
        for (path_id id = 0; id < paths->list.count; id++)
            leads_to_it[id] =
                folded[id] > 0 && (leftovers.reached[paths->list.items[id].next_branch] >> i & 1);
        place_leftover(estimator, metric, vertex, costs->self[vertex] - remainders[vertex].content,
                       leads_to_it, folded);
    }
    for (path_id id = 0; id < paths->list.count; id++)
        if (folded[id])
            builder_add(estimator->graph->builder, folded_node(estimator, id), metric, folded[id]);
    free(leads_to_it);
    free(leftovers.reached);
    free(unplaced);
}

static void place_metric(const struct estimator *estimator, metric_id metric)
{
    struct builder *builder = estimator->graph->builder;
    const struct paths *paths = estimator->paths;
    struct graph_costs costs = graph_costs_new(estimator->graph, metric);
    struct share *shares = shares_new(estimator->graph, paths, &costs, &estimator->default_costs);
    struct remainder *remainders =
                         xcalloc(estimator->graph->vertices.keys.count, sizeof *remainders),
                     folded = {0};
    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        add_share(&remainders[path->vertex], shares[id].self);
        remainders[path->vertex].part += shares[id].part;
        if (path_is_cut(paths, path))
            add_share(&folded, shares[id].folded);
    }
    fill_remainders(estimator, &costs, remainders, &folded);
    int64_t *folded_costs = xmalloc(paths->list.count, sizeof *folded_costs);

    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        node_id node = estimator->nodes[id];
        int64_t self = round_share(&remainders[path->vertex], shares[id].self);
        builder_add(builder, node, metric, self);
        if (self < 0 && !costs.has_negative_call)
            explain_negative_self(builder, node);
        folded_costs[id] = path_is_cut(paths, path) ? round_share(&folded, shares[id].folded) : 0;
    }
    if (estimator->folded_frame != NO_FRAME)
        place_folded(estimator, metric, &costs, remainders, folded_costs);
    free(folded_costs);
    free(remainders);
    free(shares);
    graph_costs_free(&costs);
}

static void place_details(const struct estimator *estimator)
{
    const struct call_graph *graph = estimator->graph;
    bool *is_placed = xcalloc(graph->vertices.keys.count, sizeof *is_placed);
    for (path_id id = 0; id < estimator->paths->list.count && graph->details.list.count; id++) {
        vertex_id vertex = estimator->paths->list.items[id].vertex;
        struct detail_range details = details_of(&graph->details, vertex);
        for (size_t i = 0; i < details.count && !is_placed[vertex]; i++)
            builder_attach_detail(graph->builder,
                                  builder_sample(graph->builder, estimator->nodes[id], NO_LABELS),
                                  &details.items[i]);
        is_placed[vertex] = true;
    }
    free(is_placed);
}

void call_graph_estimate_tree(const struct call_graph *graph, const struct paths *paths)
{
    struct builder *builder = graph->builder;
    struct estimator estimator = {graph, paths,
                                  graph_costs_new(graph, builder_metrics(builder)->default_id)};
    estimator.nodes = xmalloc(paths->list.count, sizeof *estimator.nodes);
    estimator.folded_nodes = xcalloc(paths->list.count, sizeof *estimator.folded_nodes);
    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        node_id parent = path->parent == NO_PATH ? ROOT_NODE : estimator.nodes[path->parent];
        frame_id frame = vertex_frame(graph, path->vertex);
        estimator.nodes[id] = frame == NO_FRAME ? parent : builder_child(builder, parent, frame);
        if (estimator.folded_frame == NO_FRAME && path_is_cut(paths, path))
            estimator.folded_frame =
                builder_function(builder, &(struct function_spec){SPAN(FOLDED_CALLS_NAME),
                                                                  .flags = FUNCTION_SYNTHETIC});
    }
    for (metric_id metric = 0; metric < builder_metrics(builder)->count; metric++)
        place_metric(&estimator, metric);
    place_details(&estimator);
    free(estimator.nodes);
    free(estimator.folded_nodes);
    graph_costs_free(&estimator.default_costs);
}
