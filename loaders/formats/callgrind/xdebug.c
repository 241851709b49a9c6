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
        array_push(&calls->callees, (struct xdebug_call){callee});
}

void xdebug_note_line(struct xdebug_calls *calls, uint32_t line, bool is_of_callee)
{
    if (calls->fits && is_of_callee)
        array_last(&calls->callees).line_of_call = line;
    else if (calls->fits)
        array_last(&calls->list).line = line;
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
        const struct xdebug_call *named = &calls->callees.items[--calls->callees.count];
        calls->fits = callee->vertex == named->vertex;
        callee->line_of_call = named->line_of_call;
        callee->caller = own;
    }
    array_push(&calls->unclaimed, own);
}

static node_id child_at(const struct call_graph *graph, node_id parent, vertex_id vertex,
                        uint32_t line)
{
    return builder_child(
        graph->builder, parent,
        builder_site(graph->builder, vertex_frame(graph, vertex), &(struct site_spec){line}));
}

/* By call, the node of its self cost, for the caller to free. Its callees are under the siblings of
 * that node, one for each line that makes calls. Callers are placed when first needed, which keeps
 * the order. */
static node_id *place_calls(const struct xdebug_calls *calls, const struct call_graph *graph)
{
    const struct xdebug_call *list = calls->list.items;
    node_id *nodes = xcalloc(calls->list.count, sizeof *nodes);
    ARRAY(uint32_t) path = {0};
    for (uint32_t call = 0; call < calls->list.count; call++) {
        for (uint32_t above = call; above != NO_KEY && nodes[above] == ROOT_NODE;
             above = list[above].caller)
            array_push(&path, above);
        while (path.count) {
            uint32_t next = path.items[--path.count], caller = list[next].caller;
            node_id parent =
                caller == NO_KEY
                    ? ROOT_NODE
                    : child_at(graph, builder_stacks(graph->builder)->nodes[nodes[caller]].parent,
                               list[caller].vertex, list[next].line_of_call);
            nodes[next] = child_at(graph, parent, list[next].vertex, list[next].line);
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
