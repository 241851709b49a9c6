/* Tarjan's algorithm, with a stack of its own. */
#include "model/call_graph/cycles.h"

struct point {
    uint32_t next_edge; /* the first that has not been followed */
    uint32_t order;     /* of its first visit, from 1 */
    uint32_t lowest;    /* the least order of a point without a leader that it reaches */
};

struct walk {
    const uint64_t *edges;
    uint32_t *edge_after; /* by edge: the next from the same point */
    struct point *points;
    uint32_t *leaders;
    ARRAY(uint32_t) path, leaderless;
    uint32_t visits;
};

static void enter(struct walk *walk, uint32_t point)
{
    walk->points[point].order = walk->points[point].lowest = ++walk->visits;
    array_push(&walk->path, point);
    array_push(&walk->leaderless, point);
}

static void leave(struct walk *walk)
{
    uint32_t id = walk->path.items[--walk->path.count];
    const struct point *point = &walk->points[id];
    if (point->lowest == point->order) {
        while (walk->leaders[id] == NO_KEY)
            walk->leaders[walk->leaderless.items[--walk->leaderless.count]] = id;
    } else {
        struct point *above = &walk->points[array_last(&walk->path)];
        above->lowest = MIN(above->lowest, point->lowest);
    }
}

static void step(struct walk *walk)
{
    struct point *point = &walk->points[array_last(&walk->path)];
    if (point->next_edge == NO_KEY) {
        leave(walk);
        return;
    }
    uint32_t target = key_low(walk->edges[point->next_edge]);
    point->next_edge = walk->edge_after[point->next_edge];
    if (!walk->points[target].order)
        enter(walk, target);
    else if (walk->leaders[target] == NO_KEY)
        point->lowest = MIN(point->lowest, walk->points[target].order);
}

uint32_t *cycles_find_leaders(size_t point_count, const struct key_table *edges)
{
    struct walk walk = {
        .edges = edges->keys.items,
        .edge_after = xmalloc(edges->keys.count, sizeof *walk.edge_after),
        .points = xcalloc(point_count, sizeof *walk.points),
        .leaders = xmalloc(point_count, sizeof *walk.leaders),
    };
    for (size_t point = 0; point < point_count; point++)
        walk.points[point].next_edge = walk.leaders[point] = NO_KEY;
    for (uint32_t edge = 0; edge < edges->keys.count; edge++) {
        struct point *from = &walk.points[key_high(walk.edges[edge])];
        walk.edge_after[edge] = from->next_edge;
        from->next_edge = edge;
    }
    for (uint32_t point = 0; point < point_count; point++) {
        if (!walk.points[point].order)
            enter(&walk, point);
        while (walk.path.count)
            step(&walk);
    }
    array_free(&walk.path);
    array_free(&walk.leaderless);
    free(walk.points);
    free(walk.edge_after);
    return walk.leaders;
}
