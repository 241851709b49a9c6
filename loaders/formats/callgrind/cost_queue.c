#include "loaders/formats/callgrind/cost_queue.h"

#include "model/base/parallel.h"
#include "model/base/work_queue.h"

enum { PREFETCH_DISTANCE = 16 };

/* In the order of their lines, with room to look ahead. The caller frees the list. */
static call_id *find_calls(const struct cost_batch *batch)
{
    uint64_t *pairs = xmalloc(batch->lines.count, sizeof *pairs);
    size_t count = 0;
    for (size_t i = 0; i < batch->lines.count; i++) {
        const struct cost_line *line = &batch->lines.items[i];
        pairs[count] = key_of_pair(line->vertex, line->callee);
        count += line->callee != NO_KEY;
    }
    call_id *calls = xcalloc(count + PREFETCH_DISTANCE, sizeof *calls);
    key_table_intern_all(&batch->queue->graph->calls, pairs, count, calls);
    free(pairs);
    return calls;
}

static bool add_cost(struct call_graph *graph, const struct cost_line *line, call_id call,
                     struct cost_item cost)
{
    struct tally *self = &graph->self[cost.metric];
    if (line->callee == NO_KEY)
        return tally_add(self, line->vertex, cost.value);
    return tally_add(&graph->inclusive[cost.metric], call, cost.value) &&
           (!cost.counts_calls || tally_add(self, line->callee, cost.value));
}

static void add_batch(void *item)
{
    struct cost_batch *batch = item;
    struct call_graph *graph = batch->queue->graph;
    struct graph_lines *lines = batch->queue->lines;
    call_id *calls = find_calls(batch), *call = calls;
    const struct cost_item *cost = batch->costs.items;
    for (size_t i = 0; i < batch->lines.count; i++) {
        const struct cost_line *line = &batch->lines.items[i];
        const struct cost_line *ahead =
            &batch->lines.items[MIN(i + PREFETCH_DISTANCE, batch->lines.count - 1)];
        for (uint32_t left = line->cost_count; left; left--, cost++) {
            if (line->callee != NO_KEY)
                tally_prefetch(&graph->inclusive[cost->metric], call[PREFETCH_DISTANCE]);
            tally_prefetch(&graph->self[cost->metric],
                           cost->counts_calls ? ahead->callee : ahead->vertex);
            if (line->number && !cost->counts_calls)
                graph_lines_add(lines,
                                &(struct graph_line){line->site, line->number, line->callee_frame,
                                                     cost->metric, SIDE_NEW, cost->value});
            if (!add_cost(graph, line, *call, *cost) && batch->overflowed == NO_METRIC) {
                batch->overflowed = cost->metric;
                batch->overflowed_at = line->input_line;
            }
        }
        call += line->callee != NO_KEY;
    }
    free(calls);
}

struct cost_queue *cost_queue_new(struct load *load, struct call_graph *graph,
                                  struct graph_lines *lines)
{
    size_t workers = !load_head(load).is_whole && parallel_parts(2, 1) > 1;
    struct cost_queue *queue = xmalloc(1, sizeof *queue);
    *queue = (struct cost_queue){load, graph, lines,
                                 work_queue_new(workers, COST_BATCH_COUNT, add_batch)};
    for (size_t i = 0; i < COST_BATCH_COUNT; i++) {
        queue->batches[i] = xmalloc(1, sizeof *queue->batches[i]);
        *queue->batches[i] = (struct cost_batch){queue, .overflowed = NO_METRIC};
    }
    queue->open = queue->batches[0];
    return queue;
}

/* NULL if none is under way. */
static struct cost_batch *take_back(struct cost_queue *queue)
{
    struct cost_batch *batch = work_queue_take(queue->work);
    if (!batch)
        return NULL;
    if (batch->overflowed != NO_METRIC && !error_is_set(&queue->overflow)) {
        metric_fail_overflow(&builder_metrics(queue->load->builder)->items[batch->overflowed],
                             &queue->overflow);
        queue->overflow.position = at_line(batch->overflowed_at, 0);
    }
    batch->lines.count = batch->costs.count = 0;
    return batch;
}

void cost_queue_submit(struct cost_queue *queue)
{
    work_queue_submit(queue->work, queue->open);
    queue->submitted++;
    queue->open =
        queue->submitted < COST_BATCH_COUNT ? queue->batches[queue->submitted] : take_back(queue);
}

bool cost_queue_finish(struct cost_queue *queue)
{
    work_queue_submit(queue->work, queue->open);
    while (take_back(queue))
        continue;
    work_queue_free(queue->work);
    for (size_t i = 0; i < COST_BATCH_COUNT; i++) {
        array_free(&queue->batches[i]->lines);
        array_free(&queue->batches[i]->costs);
        free(queue->batches[i]);
    }
    bool fits = !error_is_set(&queue->overflow);
    if (!fits)
        queue->load->error = queue->overflow;
    free(queue);
    return fits;
}
