#include "loaders/formats/callgrind/xdebug.h"

void xdebug_open_block(struct xdebug_calls *calls, vertex_id vertex)
{
    if (!calls->fits || calls->is_open)
        return;
    calls->is_open = true;
    array_push(&calls->list, (struct xdebug_call){vertex, NO_KEY});
}

void xdebug_add_cost(struct xdebug_calls *calls, metric_id metric, int64_t value)
{
    if (calls->fits)
        array_push(&calls->costs,
                   (struct xdebug_cost){(uint32_t)calls->list.count - 1, metric, value});
}

void xdebug_add_callee(struct xdebug_calls *calls, vertex_id callee, int64_t count)
{
    calls->fits &= count == 1;
    if (calls->fits)
        array_push(&calls->callees, callee);
}

/* A block's callees are the blocks just before it that nothing has claimed. */
void xdebug_close_block(struct xdebug_calls *calls)
{
    if (!calls->is_open)
        return;
    calls->is_open = false;
    uint32_t own = (uint32_t)calls->list.count - 1;
    calls->fits &= calls->callees.count <= calls->unclaimed.count;
    while (calls->fits && calls->callees.count) {
        struct xdebug_call *callee =
            &calls->list.items[calls->unclaimed.items[--calls->unclaimed.count]];
        calls->fits = callee->vertex == calls->callees.items[--calls->callees.count];
        callee->caller = own;
    }
    array_push(&calls->unclaimed, own);
}

/* By call, for the caller to free. Callers are placed when first needed, which keeps the order. */
static node_id *place_calls(const struct xdebug_calls *calls, const struct call_graph *graph)
{
    node_id *nodes = xcalloc(calls->list.count, sizeof *nodes);
    ARRAY(uint32_t) path = {0};
    for (uint32_t call = 0; call < calls->list.count; call++) {
        uint32_t above = call;
        for (; above != NO_KEY && nodes[above] == ROOT_NODE;
             above = calls->list.items[above].caller)
            array_push(&path, above);
        for (node_id node = above == NO_KEY ? ROOT_NODE : nodes[above]; path.count;) {
            uint32_t next = path.items[--path.count];
            node = nodes[next] = builder_child(graph->builder, node,
                                               vertex_frame(graph, calls->list.items[next].vertex));
        }
    }
    array_free(&path);
    return nodes;
}

bool xdebug_build(struct xdebug_calls *calls, const struct call_graph *graph)
{
    xdebug_close_block(calls);
    if (!calls->fits)
        return false;
    node_id *nodes = place_calls(calls, graph);
    metric_id count = builder_calls_metric(graph->builder);
    for (size_t call = 0; call < calls->list.count; call++)
        builder_add(graph->builder, nodes[call], count, 1);
    for (size_t i = 0; i < calls->costs.count; i++) {
        const struct xdebug_cost *cost = &calls->costs.items[i];
        builder_add(graph->builder, nodes[cost->call], cost->metric, cost->value);
    }
    free(nodes);
    return true;
}

void xdebug_free(struct xdebug_calls *calls)
{
    array_free(&calls->list);
    array_free(&calls->costs);
    array_free(&calls->unclaimed);
    array_free(&calls->callees);
}
