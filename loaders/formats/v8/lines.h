/* Cost by line. V8's "positionTicks" say how often each line of a node was running, but not in
 * which samples, so the node's cost is shared among its lines in those proportions. */
#pragma once

#include "model/builder/builder.h"

enum v8_metric { V8_METRIC_SAMPLES, V8_METRIC_TIME, V8_METRIC_COUNT };

/* One sample, or all those of a node if they have no times. No value is negative. */
struct v8_cost {
    uint32_t node; /* an index in the tree */
    node_id place;
    label_set labels;
    int64_t time; /* or NO_TIME */
    int64_t values[V8_METRIC_COUNT];
};

struct v8_line {
    frame_id site;
    int64_t ticks; /* of this line and the node's earlier ones */
    int64_t due[V8_METRIC_COUNT];
};

struct v8_node_lines {
    uint32_t first, count;
    uint32_t full_lines[V8_METRIC_COUNT]; /* so many at the start have nothing due */
    uint32_t turn;                        /* how many costs it has had */
    int64_t totals[V8_METRIC_COUNT];
};

/* All zeros is none. */
struct v8_lines {
    ARRAY(struct v8_line) list;
    ARRAY(struct v8_node_lines) nodes; /* by index in the tree; it may end early */
};

/* Adds a line to a node. The lines of one node come together. */
void v8_lines_add(struct v8_lines *lines, uint32_t node, frame_id site, uint32_t ticks);

/* Every cost is first announced, and after the last of them, charged. */
void v8_lines_announce(struct v8_lines *lines, const struct v8_cost *cost);

/* Adds the cost to the builder: at its node, or at that node's lines. A metric whose values are
 * all 0 may be NO_METRIC. */
void v8_lines_charge(struct v8_lines *lines, const struct v8_cost *cost, struct builder *builder,
                     const metric_id metrics[V8_METRIC_COUNT]);

void v8_lines_free(struct v8_lines *lines);
