/* Xdebug writes a block for each call as it returns, so its files hold the real tree. */
#pragma once

#include "model/call_graph/call_graph.h"

struct xdebug_call {
    vertex_id vertex;
    uint32_t caller;             /* a later call, or NO_KEY */
    uint32_t line, line_of_call; /* of its self cost; and where in its caller it was made */
};

struct xdebug_cost {
    uint32_t call;
    metric_id metric;
    int64_t value;
};

/* All zeros takes no notice of anything, until `fits` is set. */
struct xdebug_calls {
    bool fits; /* the blocks so far make a tree */
    ARRAY(struct xdebug_call) list;
    ARRAY(struct xdebug_cost) costs;
    ARRAY(uint32_t) unclaimed; /* the calls that have returned, and whose callers have not */
    ARRAY(struct xdebug_call) callees; /* of the open block */
    bool is_open;
};

/* The open block, or else a new one, is of this function. */
void xdebug_open_block(struct xdebug_calls *calls, vertex_id vertex);
void xdebug_add_cost(struct xdebug_calls *calls, metric_id metric, int64_t value);
void xdebug_add_callee(struct xdebug_calls *calls, vertex_id callee, int64_t count);
void xdebug_note_line(struct xdebug_calls *calls, uint32_t line, bool is_of_callee);
void xdebug_close_block(struct xdebug_calls *calls);

/* Gives the builder of the graph the tree, if there is one, and says whether there was. */
bool xdebug_build(struct xdebug_calls *calls, const struct call_graph *graph);

void xdebug_free(struct xdebug_calls *calls);
