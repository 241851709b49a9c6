/* The exact table of a call graph, for rows that are not functions. The caller releases it. */
#pragma once

#include "model/graph.h"

/* `rows` says by frame which row each function is a part of. */
struct graph *graph_regrouped(const struct graph *source, const struct metrics *metrics,
                              const frame_id *rows, const struct symbols *symbols);

/* Interns a row for each line. Self cost without a line stays with its function. */
struct graph *graph_by_line(const struct graph *source, const struct metrics *metrics,
                            struct symbols *symbols);
