/* What one kind of view has to say. Thresholds, order and the rows themselves are shared. */
#pragma once

#include "model/view/view.h"

/* One occurrence of a chain of calls: the node that bears its cost, and the node it has reached. */
struct member {
    node_id origin, reached;
};

struct listing {
    ARRAY(struct row_source) sources;
    struct member *members; /* what the sources point into, if anything; goes to the parent row */
};

struct view_method {
    /* Optional. What it returns becomes view->state, and is released with free(). */
    void *(*open)(const struct view *view);

    /* Adds what lies directly below the row, in the order of the input. */
    void (*list)(const struct view *view, const struct row *row, struct listing *listing);
    bool (*has_children)(const struct view *view, const struct row *row);
    struct cost (*measure)(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side);
    bool (*leads_to)(const struct view *view, const struct row_source *source,
                     const struct search *search);
};

extern const struct view_method method_top_down, method_flat, method_chains, method_graph;

/* Whether the row's own function is one that the search found. */
bool source_is_found(const struct view *view, const struct row_source *source,
                     const struct search *search);
