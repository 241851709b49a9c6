/* What the lines of a call graph cost. A file can have tens of millions of such costs, and few are
 * ever looked at, so they are only appended, each as its difference from the one before. */
#pragma once

#include "model/base/buffer.h"
#include "model/metric.h"
#include "model/symbols.h"

/* A part of what one line cost. A line may have many. */
struct graph_line {
    frame_id frame; /* its function, at a site that has only the file */
    uint32_t number;
    frame_id callee; /* NO_FRAME for self cost */
    metric_id metric;
    enum side side;
    int64_t value;
};

/* All zeros is none. */
struct graph_lines {
    struct buffer bytes;
    struct graph_line last;
};

void graph_lines_add(struct graph_lines *lines, const struct graph_line *line);

struct graph_line_cursor {
    struct span rest;
    struct graph_line line;
};

static inline struct graph_line_cursor graph_lines_start(const struct graph_lines *lines)
{
    return (struct graph_line_cursor){buffer_span(&lines->bytes)};
}

/* Moves `line` to the next one. False at the end. */
bool graph_lines_next(struct graph_line_cursor *cursor);
