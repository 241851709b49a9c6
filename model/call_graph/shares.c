#include "model/call_graph/shares.h"

/* What comes into a vertex. */
struct income {
    bool is_root;
    double weight; /* the magnitudes of its entry and of the calls to it */
};

struct sharer {
    const struct call_graph *graph;
    const struct paths *paths;
    const struct graph_costs *costs;
    struct income *incomes; /* by vertex */
    struct share *shares;
};

static double cost_of(const struct sharer *sharer, call_id call)
{
    return (double)sharer->costs->inclusive[call];
}

static double weight_of(double cost)
{
    return fabs(cost) + LEAST_WEIGHT;
}

/* The cost that no caller accounts for. */
static double entry_of(const struct sharer *sharer, vertex_id vertex)
{
    const struct graph_costs *costs = sharer->costs;
    double entry = graph_costs_entering(costs, vertex);
    return sharer->incomes[vertex].is_root && (entry > 0 || costs->has_negative_call) ? entry : 0;
}

static void sum_incomes(struct sharer *sharer)
{
    const struct paths *paths = sharer->paths;
    for (size_t i = 0; i < paths->list.count && paths->list.items[i].parent == NO_PATH; i++) {
        vertex_id root = paths->list.items[i].vertex;
        sharer->incomes[root].is_root = true;
        sharer->incomes[root].weight = weight_of(entry_of(sharer, root));
    }
    for (uint32_t i = 0; i < paths->first_branch[sharer->graph->vertices.keys.count]; i++) {
        call_id call = paths->branches[i];
        sharer->incomes[call_callee(sharer->graph, call)].weight +=
            weight_of(cost_of(sharer, call));
    }
}

/* Leaves in each share the path's part for each part that its parent has. What comes back to a path
 * goes round again, which is a geometric series; inner loops are summed before outer ones. */
static void find_ratios(struct sharer *sharer)
{
    const struct paths *paths = sharer->paths;
    for (path_id id = (path_id)paths->list.count; id--;) {
        const struct path *path = &paths->list.items[id];
        double income = sharer->incomes[path->vertex].weight;
        double returning = 0;
        for (uint32_t i = path->first_return; i != NO_KEY; i = paths->returns.items[i].next) {
            const struct path_return *back = &paths->returns.items[i];
            double weight = weight_of(cost_of(sharer, back->call));
            for (path_id on = back->from; on != id; on = paths->list.items[on].parent)
                weight *= sharer->shares[on].part;
            returning += weight;
        }
        double arriving = weight_of(path->parent == NO_PATH ? entry_of(sharer, path->vertex)
                                                            : cost_of(sharer, path->call));
        sharer->shares[id].part = arriving / MAX(income - returning, arriving);
    }
}

/* A self cost that starts from what really came into the path, and not from its part of all that
 * came into the vertex. That suits counts of calls, and costs of both signs, which can cancel. */
static double self_from_inflow(const struct sharer *sharer, path_id id)
{
    const struct paths *paths = sharer->paths;
    const struct path *path = &paths->list.items[id];
    double entry = entry_of(sharer, path->vertex);
    double inflow = path->parent == NO_PATH
                        ? entry
                        : sharer->shares[path->parent].part * cost_of(sharer, path->call);
    for (uint32_t i = path->first_return; i != NO_KEY; i = paths->returns.items[i].next) {
        const struct path_return *back = &paths->returns.items[i];
        inflow += sharer->shares[back->from].part * cost_of(sharer, back->call);
    }
    amount rest = (amount)sharer->costs->self[path->vertex] - sharer->costs->received[path->vertex];
    return inflow + sharer->shares[id].part * ((double)rest - entry);
}

/* By branch: the cost of it and of the later ones of its caller. */
static double *sum_remaining_branches(const struct sharer *sharer)
{
    const struct paths *paths = sharer->paths;
    double *remaining = xmalloc(sharer->graph->calls.keys.count, sizeof *remaining);
    for (vertex_id vertex = 0; vertex < sharer->graph->vertices.keys.count; vertex++) {
        double sum = 0;
        for (uint32_t i = paths->first_branch[vertex + 1]; i-- > paths->first_branch[vertex];)
            remaining[i] = sum += cost_of(sharer, paths->branches[i]);
    }
    return remaining;
}

struct share *shares_new(const struct call_graph *graph, const struct paths *paths,
                         const struct graph_costs *costs, const struct graph_costs *guide)
{
    struct share *shares = xcalloc(paths->list.count, sizeof *shares);
    struct income *incomes = xcalloc(graph->vertices.keys.count, sizeof *incomes);
    struct sharer sharer = {graph, paths, costs->per_node ? guide : costs, incomes, shares};
    sum_incomes(&sharer);
    find_ratios(&sharer);
    for (path_id id = 0; id < paths->list.count; id++)
        if (paths->list.items[id].parent != NO_PATH)
            shares[id].part *= shares[paths->list.items[id].parent].part;

    sharer.costs = costs;
    double *remaining = sum_remaining_branches(&sharer);
    for (path_id id = 0; id < paths->list.count; id++) {
        const struct path *path = &paths->list.items[id];
        shares[id].self = costs->has_negative_call || costs->per_node
                              ? self_from_inflow(&sharer, id)
                              : shares[id].part * (double)costs->self[path->vertex];
        if (path_is_cut(paths, path))
            shares[id].folded = shares[id].part * remaining[path->next_branch];
    }
    free(remaining);
    free(incomes);
    return shares;
}
