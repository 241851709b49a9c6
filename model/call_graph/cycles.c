/* Tarjan's algorithm, with a stack of its own. */
#include "model/call_graph/cycles.h"

struct point {
    uint32_t next_edge; /* its edges before this one have not been followed */
    uint32_t first_edge;
    uint32_t order;  /* of its first visit, from 1 */
    uint32_t lowest; /* the least order of a point without a leader that it reaches */
};

struct walk {
    uint32_t *targets; /* of the edges, grouped by the point that they leave */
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
    if (point->next_edge == point->first_edge) {
        leave(walk);
        return;
    }
    uint32_t target = walk->targets[--point->next_edge];
    if (!walk->points[target].order)
        enter(walk, target);
    else if (walk->leaders[target] == NO_KEY)
        point->lowest = MIN(point->lowest, walk->points[target].order);
}

static void group_edges(struct walk *walk, size_t point_count, const struct key_table *edges)
{
    struct point *points = walk->points;
    for (size_t edge = 0; edge < edges->keys.count; edge++)
        points[key_high(edges->keys.items[edge])].next_edge++;
    for (uint32_t point = 0, first = 0; point < point_count; point++) {
        uint32_t count = points[point].next_edge;
        points[point].first_edge = points[point].next_edge = first;
        first += count;
    }
    for (size_t edge = 0; edge < edges->keys.count; edge++) {
        uint64_t key = edges->keys.items[edge];
        walk->targets[points[key_high(key)].next_edge++] = key_low(key);
    }
}

uint32_t *cycles_find_leaders(size_t point_count, const struct key_table *edges)
{
    struct walk walk = {
        .targets = xmalloc(edges->keys.count, sizeof *walk.targets),
        .points = xcalloc(point_count, sizeof *walk.points),
        .leaders = xmalloc(point_count, sizeof *walk.leaders),
    };
    for (size_t point = 0; point < point_count; point++)
        walk.leaders[point] = NO_KEY;
    group_edges(&walk, point_count, edges);
    for (uint32_t point = 0; point < point_count; point++) {
        if (!walk.points[point].order)
            enter(&walk, point);
        while (walk.path.count)
            step(&walk);
    }
    array_free(&walk.path);
    array_free(&walk.leaderless);
    free(walk.points);
    free(walk.targets);
    return walk.leaders;
}
