/* The costs that the parser has read, on their way into the graph. Finding each call's place there
 * misses the cache, so it is done in batches, and for a large file on another core. */
#pragma once

#include "loaders/loader.h"
#include "model/call_graph/call_graph.h"

/* Whose the costs of one line are. */
struct cost_line {
    vertex_id vertex, callee; /* the second is NO_KEY for self costs */
    frame_id site;            /* the first's function in the file of the line */
    frame_id callee_frame;
    uint32_t number; /* in the source; 0 if it is not known */
    uint32_t cost_count;
    uint64_t input_line;
};

struct cost_item {
    int64_t value;
    metric_id metric;
    bool counts_calls;
};

struct cost_batch {
    struct cost_queue *queue;
    ARRAY(struct cost_line) lines;
    ARRAY(struct cost_item) costs;
    metric_id overflowed; /* or NO_METRIC */
    uint64_t overflowed_at;
};

enum { COST_BATCH_COUNT = 4, LINES_IN_A_COST_BATCH = 1 << 13 };

struct cost_queue {
    struct load *load;
    struct call_graph *graph;
    struct graph_lines *lines;
    struct work_queue *work;
    struct cost_batch *batches[COST_BATCH_COUNT];
    struct cost_batch *open;
    size_t submitted;
    struct error overflow; /* the first */
};

/* Until the queue is finished, the graph's calls and costs and the lines are its own. */
struct cost_queue *cost_queue_new(struct load *load, struct call_graph *graph,
                                  struct graph_lines *lines);

/* Adds what is left and frees the queue. False if a sum overflowed, which is then the load's error.
 */
bool cost_queue_finish(struct cost_queue *queue);

void cost_queue_submit(struct cost_queue *queue);

/* The result is valid until the next line is started. */
static inline struct cost_line *cost_queue_start_line(struct cost_queue *queue, vertex_id vertex,
                                                      vertex_id callee)
{
    if (queue->open->lines.count == LINES_IN_A_COST_BATCH)
        cost_queue_submit(queue);
    array_push(&queue->open->lines, (struct cost_line){vertex, callee});
    return &array_last(&queue->open->lines);
}

/* To the line that was started last. */
static inline void cost_queue_add(struct cost_queue *queue, struct cost_item cost)
{
    array_push(&queue->open->costs, cost);
    array_last(&queue->open->lines).cost_count++;
}
