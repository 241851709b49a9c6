/* What the methods of the views share. */
#pragma once

#include "model/compare/run_costs.h"
#include "model/view/view.h"

/* One occurrence of a chain of calls: the node that bears its cost, and the node it has reached. */
struct member {
    node_id origin, reached;
};

struct listing {
    ARRAY(struct row_source) sources;
    ARRAY(struct row_source) omitted; /* rows that the method itself leaves out */
    struct member *members; /* what the sources point into, if anything; goes to the parent row */
};

extern const struct view_method method_top_down, method_flame, method_flat, method_bottom_up,
    method_callers, method_callees, method_graph_callers, method_graph_callees, method_timeline,
    method_labels;

/* Whether the row's own function is one that the search found. */
bool source_is_found(const struct view *view, const struct row_source *source,
                     const struct search *search);
