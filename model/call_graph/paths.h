/* The shape of a call graph's estimated tree: its heaviest paths, as many as the budget allows. */
#pragma once

#include "model/call_graph/call_graph.h"

enum {
    PATHS_LEAST_STEPS = 30000, /* the budget, before it grows by one step for each call */
    PATHS_MOST_STEPS = 130000,
    PATHS_CYCLE_DEPTH = 256, /* a path goes no deeper into one cycle */
};

typedef uint32_t path_id;
#define NO_PATH UINT32_MAX

/* Keeps a call without cost from having no share at all, and is too small to move one that has. */
#define LEAST_WEIGHT 1e-12

/* A vertex, as reached by one chain of calls. */
struct path {
    path_id parent; /* NO_PATH at a root */
    vertex_id vertex;
    call_id call;          /* from the parent */
    uint32_t next_branch;  /* its vertex's branches from this one on were not followed */
    uint32_t first_return; /* of those that come back to it, or NO_KEY */
    uint32_t cycle_depth;  /* how many of the paths above it are in its cycle */
};

/* A call to a vertex that is already on the path. Its cost goes back to that place. */
struct path_return {
    path_id from;
    call_id call;
    uint32_t next;
};

struct paths {
    ARRAY(struct path) list; /* parents precede children */
    ARRAY(struct path_return) returns;
    call_id *branches;      /* the calls to other vertices: by caller, the heaviest first */
    uint32_t *first_branch; /* by vertex, and one more for the end */
};

struct paths paths_grow(const struct call_graph *graph);
void paths_free(struct paths *paths);

static inline bool path_is_cut(const struct paths *paths, const struct path *path)
{
    return path->next_branch < paths->first_branch[path->vertex + 1];
}
