#include "model/call_graph/leftovers.h"

#define LEAST_PART 0.01

static void choose(struct leftovers *leftovers, const double *unplaced, size_t vertex_count)
{
    for (vertex_id vertex = 0; vertex < vertex_count; vertex++) {
        if (unplaced[vertex] < LEAST_PART)
            continue;
        size_t place = leftovers->count;
        leftovers->count += place < MOST_LEFTOVERS;
        for (; place && unplaced[leftovers->vertices[place - 1]] < unplaced[vertex]; place--)
            if (place < MOST_LEFTOVERS)
                leftovers->vertices[place] = leftovers->vertices[place - 1];
        if (place < MOST_LEFTOVERS)
            leftovers->vertices[place] = vertex;
    }
}

/* By vertex, for the caller to free: the leftovers that it is or leads to. */
static uint8_t *mark_callers(const struct leftovers *leftovers, const struct call_graph *graph)
{
    uint8_t *masks = xcalloc(graph->vertices.keys.count, sizeof *masks);
    call_id *last_call_to = xcalloc(graph->vertices.keys.count, sizeof *last_call_to); /* plus 1 */
    call_id *previous_call = xmalloc(graph->calls.keys.count, sizeof *previous_call);
    for (call_id call = 0; call < graph->calls.keys.count; call++) {
        previous_call[call] = last_call_to[call_callee(graph, call)];
        last_call_to[call_callee(graph, call)] = call + 1;
    }
    ARRAY(vertex_id) changed = {0};
    for (size_t i = 0; i < leftovers->count; i++) {
        masks[leftovers->vertices[i]] = (uint8_t)(1U << i);
        array_push(&changed, leftovers->vertices[i]);
    }
    while (changed.count) {
        vertex_id callee = changed.items[--changed.count];
        for (call_id next = last_call_to[callee]; next; next = previous_call[next - 1]) {
            vertex_id caller = call_caller(graph, next - 1);
            if (masks[callee] & ~masks[caller])
                array_push(&changed, caller);
            masks[caller] |= masks[callee];
        }
    }
    array_free(&changed);
    free(previous_call);
    free(last_call_to);
    return masks;
}

struct leftovers leftovers_find(const struct call_graph *graph, const struct paths *paths,
                                const double *unplaced)
{
    struct leftovers leftovers = {0};
    choose(&leftovers, unplaced, graph->vertices.keys.count);
    if (!leftovers.count)
        return leftovers;
    uint8_t *masks = mark_callers(&leftovers, graph);
    leftovers.reached = xmalloc(graph->calls.keys.count, sizeof *leftovers.reached);
    for (vertex_id vertex = 0; vertex < graph->vertices.keys.count; vertex++) {
        uint8_t reached = 0;
        for (uint32_t i = paths->first_branch[vertex + 1]; i-- > paths->first_branch[vertex];)
            leftovers.reached[i] = reached |= masks[call_callee(graph, paths->branches[i])];
    }
    free(masks);
    return leftovers;
}
