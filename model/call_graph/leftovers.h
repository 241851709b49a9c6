/* The functions that the budget would keep out of an estimated tree although they cost much. */
#pragma once

#include "model/call_graph/costs.h"
#include "model/call_graph/paths.h"

enum { MOST_LEFTOVERS = 8 };

/* Bit i of a mask stands for vertex i. */
struct leftovers {
    vertex_id vertices[MOST_LEFTOVERS];
    size_t count;
    uint8_t *reached; /* by branch: those that it, or a later one of its caller, leads to */
};

/* `unplaced` is by vertex: its self cost on no path, as a part of the profile. The caller frees
 * `reached`. */
struct leftovers leftovers_find(const struct call_graph *graph, const struct paths *paths,
                                const double *unplaced);
