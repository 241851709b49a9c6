#include "model/call_graph/paths.h"

#include "model/base/number.h"
#include "model/call_graph/costs.h"
#include "model/call_graph/cycles.h"

struct vertex {
    double weight; /* of the calls to it and of its entry */
    double entry;  /* the weight that no caller accounts for */
    bool is_root;
    bool is_reached; /* of a leader: its cycle has a root, or a caller outside */
};

struct branch {
    call_id call;
    double weight; /* its part of the profile, summed over the metrics */
};

/* A path's next branch. */
struct candidate {
    double weight; /* of that branch on this path */
    double share;  /* of the path in its vertex */
    path_id path;
};

struct grower {
    const struct call_graph *graph;
    struct paths paths;
    struct branch *branches; /* those of the paths, with their weights */
    struct vertex *vertices;
    vertex_id *leaders;
    ARRAY(struct candidate) heap; /* the heaviest on top */
};

static void weigh_metric(struct grower *grower, metric_id metric, double *call_weights)
{
    const struct call_graph *graph = grower->graph;
    struct graph_costs costs = graph_costs_new(graph, metric);
    double whole = 1;
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++)
        whole += (double)magnitude(costs.self[vertex]);
    for (call_id call = 0; call < graph->calls.keys.count && !costs.per_node; call++)
        call_weights[call] += (double)magnitude(costs.inclusive[call]) / whole;

    bool tells_roots = metric == builder_metrics(graph->builder)->default_id || costs.per_node;
    for (vertex_id id = 0; id < graph->vertices.keys.count; id++) {
        double entry = graph_costs_entering(&costs, id);
        grower->vertices[id].is_root |= tells_roots && !costs.has_negative_call && entry > 0;
        if (!costs.per_node)
            grower->vertices[id].entry += MAX(entry, 0) / whole;
    }
    graph_costs_free(&costs);
}

static int heaviest_first(const void *left, const void *right)
{
    const struct branch *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->call, b->call);
}

static void list_branches(struct grower *grower, const double *call_weights)
{
    const struct call_graph *graph = grower->graph;
    size_t vertex_count = graph->vertices.keys.count;
    uint32_t *first = xcalloc(vertex_count + 1, sizeof *first);
    struct branch *branches = xmalloc(graph->calls.keys.count, sizeof *branches);
    for (call_id call = 0; call < graph->calls.keys.count; call++)
        first[call_caller(graph, call)] += call_caller(graph, call) != call_callee(graph, call);
    for (vertex_id vertex = 1; vertex <= vertex_count; vertex++)
        first[vertex] += first[vertex - 1];
    for (call_id call = 0; call < graph->calls.keys.count; call++) {
        vertex_id caller = call_caller(graph, call), callee = call_callee(graph, call);
        if (caller == callee)
            continue;
        struct branch branch = {call, call_weights[call] + LEAST_WEIGHT};
        branches[--first[caller]] = branch;
        grower->vertices[callee].weight += branch.weight;
        if (grower->leaders[caller] != grower->leaders[callee])
            grower->vertices[grower->leaders[callee]].is_reached = true;
    }
    for (vertex_id vertex = 0; vertex < vertex_count; vertex++)
        qsort(branches + first[vertex], first[vertex + 1] - first[vertex], sizeof *branches,
              heaviest_first);
    grower->branches = branches;
    grower->paths.first_branch = first;
}

static void offer_next_branch(struct grower *grower, path_id id, double share)
{
    const struct path *path = &grower->paths.list.items[id];
    if (!path_is_cut(&grower->paths, path) || path->cycle_depth == PATHS_CYCLE_DEPTH)
        return;
    struct candidate offer = {share * grower->branches[path->next_branch].weight, share, id};
    size_t slot = grower->heap.count;
    array_push(&grower->heap, offer);
    struct candidate *heap = grower->heap.items;
    for (; slot && heap[(slot - 1) / 2].weight < offer.weight; slot = (slot - 1) / 2)
        heap[slot] = heap[(slot - 1) / 2];
    heap[slot] = offer;
}

static struct candidate take_heaviest(struct grower *grower)
{
    struct candidate *heap = grower->heap.items;
    size_t count = --grower->heap.count, slot = 0;
    struct candidate heaviest = heap[0], last = heap[count];
    for (size_t child = 1; child < count; slot = child, child = 2 * slot + 1) {
        child += child + 1 < count && heap[child + 1].weight > heap[child].weight;
        if (heap[child].weight <= last.weight)
            break;
        heap[slot] = heap[child];
    }
    heap[slot] = last;
    return heaviest;
}

static void add_path(struct grower *grower, struct path path, double weight)
{
    path.next_branch = grower->paths.first_branch[path.vertex];
    path.first_return = NO_KEY;
    array_push(&grower->paths.list, path);
    offer_next_branch(grower, (path_id)grower->paths.list.count - 1,
                      weight / grower->vertices[path.vertex].weight);
}

static void add_roots(struct grower *grower)
{
    size_t vertex_count = grower->graph->vertices.keys.count;
    for (vertex_id id = 0; id < vertex_count; id++)
        grower->vertices[grower->leaders[id]].is_reached |= grower->vertices[id].is_root;
    for (vertex_id id = 0; id < vertex_count; id++) {
        struct vertex *vertex = &grower->vertices[id];
        if (!vertex->is_root && (grower->leaders[id] != id || vertex->is_reached))
            continue;
        double entry = vertex->entry + LEAST_WEIGHT;
        vertex->weight += entry;
        add_path(grower, (struct path){.parent = NO_PATH, .vertex = id}, entry);
    }
}

/* Only a vertex of the same cycle can be met again, so the search ends where the cycle began. */
static struct path *find_above(struct path *list, struct path *path, vertex_id vertex)
{
    while (path->vertex != vertex && path->cycle_depth)
        path = &list[path->parent];
    return path->vertex == vertex ? path : NULL;
}

static void follow(struct grower *grower, struct candidate candidate)
{
    struct paths *paths = &grower->paths;
    struct path *from = &paths->list.items[candidate.path];
    call_id call = grower->branches[from->next_branch++].call;
    vertex_id callee = call_callee(grower->graph, call);
    bool in_cycle = grower->leaders[callee] == grower->leaders[from->vertex];
    struct path *earlier = in_cycle ? find_above(paths->list.items, from, callee) : NULL;
    if (earlier) {
        array_push(&paths->returns,
                   (struct path_return){candidate.path, call, earlier->first_return});
        earlier->first_return = (uint32_t)paths->returns.count - 1;
    } else {
        uint32_t cycle_depth = in_cycle ? from->cycle_depth + 1 : 0;
        add_path(grower, (struct path){candidate.path, callee, call, .cycle_depth = cycle_depth},
                 candidate.weight);
    }
    offer_next_branch(grower, candidate.path, candidate.share);
}

struct paths paths_grow(const struct call_graph *graph)
{
    struct grower grower = {
        .graph = graph,
        .vertices = xcalloc(graph->vertices.keys.count, sizeof *grower.vertices),
        .leaders = cycles_find_leaders(graph->vertices.keys.count, &graph->calls),
    };
    double *call_weights = xcalloc(graph->calls.keys.count, sizeof *call_weights);
    for (metric_id metric = 0; metric < builder_metrics(graph->builder)->count; metric++)
        weigh_metric(&grower, metric, call_weights);
    list_branches(&grower, call_weights);
    free(call_weights);

    add_roots(&grower);
    size_t budget = MIN(PATHS_LEAST_STEPS + graph->calls.keys.count, PATHS_MOST_STEPS);
    for (size_t step = 0; step < budget && grower.heap.count; step++)
        follow(&grower, take_heaviest(&grower));
    array_free(&grower.heap);
    size_t branch_count = grower.paths.first_branch[graph->vertices.keys.count];
    grower.paths.branches = xmalloc(branch_count, sizeof *grower.paths.branches);
    for (size_t i = 0; i < branch_count; i++)
        grower.paths.branches[i] = grower.branches[i].call;
    free(grower.branches);
    free(grower.leaders);
    free(grower.vertices);
    return grower.paths;
}

void paths_free(struct paths *paths)
{
    array_free(&paths->list);
    array_free(&paths->returns);
    free(paths->branches);
    free(paths->first_branch);
}
