#include "model/call_graph/estimate.h"

#include "model/call_graph/shares.h"

/* Parts that come to this much are all of a vertex, but for the error of floating point. */
#define WHOLE_PART (1 - 1e-9)

/* A whole number to be paid out in proportion to claims that are not whole. Each payment rounds the
 * running sum, so no remainder is lost. */
struct pot {
    amount claimed, magnitude, running;
    int64_t content, paid;
    uint32_t claims;
    double part; /* of its vertex that the claimants are */
};

struct estimator {
    const struct call_graph *graph;
    struct paths paths;
    struct graph_costs default_costs;
    node_id *nodes, *folded_nodes; /* by path; the second are made when they get a cost */
    frame_id folded_frame;         /* NO_FRAME if every path was followed to its end */
};

static void claim(struct pot *pot, double value)
{
    pot->claimed += value;
    pot->magnitude += fabs(value);
    pot->claims++;
}

static int64_t pay(struct pot *pot, double value)
{
    if (value != 0)
        pot->running +=
            value + ((amount)pot->content - pot->claimed) * fabs(value) / pot->magnitude;
    int64_t before = pot->paid, payment;
    pot->paid = --pot->claims ? nearest_stored(pot->running) : pot->content;
    /* Costs of both signs can be too far apart, and then no column can hold them either. */
    return __builtin_sub_overflow(pot->paid, before, &payment) ? INT64_MIN : payment;
}

/* A vertex's pot holds its self cost, less what lies in folded calls. Theirs holds the rest. */
static void fill_pots(const struct estimator *estimator, const struct graph_costs *costs,
                      struct pot *pots, struct pot *folded)
{
    amount rest = (amount)costs->grand_total;
    for (vertex_id vertex = 0; vertex < estimator->graph->vertices.keys.count; vertex++) {
        struct pot *pot = &pots[vertex];
        bool is_whole = !folded->claims || pot->part >= WHOLE_PART;
        pot->content = is_whole ? costs->self[vertex] : nearest_stored(pot->claimed);
        rest -= (amount)pot->content;
    }
    folded->content = nearest_stored(rest);
}

static void explain_negative_self(struct builder *builder, node_id node)
{
    builder_detail(builder, node,
                   &(struct detail_spec){SPAN("negative self"), DETAIL_ANY,
                                         SPAN("its calls were recorded as costing more than it")});
}

static node_id folded_node(const struct estimator *estimator, path_id path)
{
    node_id *node = &estimator->folded_nodes[path];
    if (*node == ROOT_NODE)
        *node = builder_child(estimator->graph->builder, estimator->nodes[path],
                              estimator->folded_frame);
    return *node;
}

static void place_metric(const struct estimator *estimator, metric_id metric)
{
    struct builder *builder = estimator->graph->builder;
    const struct paths *paths = &estimator->paths;
    struct graph_costs costs = graph_costs_new(estimator->graph, metric);
    struct share *shares = shares_new(estimator->graph, paths, &costs, &estimator->default_costs);
    struct pot *pots = xcalloc(estimator->graph->vertices.keys.count, sizeof *pots), folded = {0};
    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        claim(&pots[path->vertex], shares[id].self);
        pots[path->vertex].part += shares[id].part;
        if (path_is_cut(paths, path))
            claim(&folded, shares[id].folded);
    }
    fill_pots(estimator, &costs, pots, &folded);

    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        node_id node = estimator->nodes[id];
        int64_t self = pay(&pots[path->vertex], shares[id].self);
        builder_add(builder, node, metric, self);
        if (self < 0 && !costs.has_negative_call)
            explain_negative_self(builder, node);
        int64_t rest = path_is_cut(paths, path) ? pay(&folded, shares[id].folded) : 0;
        if (rest)
            builder_add(builder, folded_node(estimator, id), metric, rest);
    }
    free(pots);
    free(shares);
    graph_costs_free(&costs);
}

void call_graph_estimate_tree(const struct call_graph *graph)
{
    struct builder *builder = graph->builder;
    struct estimator estimator = {graph, paths_grow(graph),
                                  graph_costs_new(graph, builder->profile->default_metric)};
    estimator.nodes = xmalloc(estimator.paths.list.count, sizeof *estimator.nodes);
    estimator.folded_nodes = xcalloc(estimator.paths.list.count, sizeof *estimator.folded_nodes);
    for (path_id id = 0; id < estimator.paths.list.count; id++) {
        const struct path *path = &estimator.paths.list.items[id];
        node_id parent = path->parent == NO_PATH ? ROOT_NODE : estimator.nodes[path->parent];
        frame_id frame = vertex_frame(graph, path->vertex);
        estimator.nodes[id] = frame == NO_FRAME ? parent : builder_child(builder, parent, frame);
        if (estimator.folded_frame == NO_FRAME && path_is_cut(&estimator.paths, path))
            estimator.folded_frame =
                builder_function(builder, &(struct function_spec){SPAN(FOLDED_CALLS_NAME)});
    }
    for (metric_id metric = 0; metric < builder->profile->measures.count; metric++)
        place_metric(&estimator, metric);
    free(estimator.nodes);
    free(estimator.folded_nodes);
    graph_costs_free(&estimator.default_costs);
    paths_free(&estimator.paths);
}
