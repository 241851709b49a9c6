/* Long arrays and objects. The calling thread cuts them into batches, other threads parse those,
 * and the calling thread visits their items in order. */
#include "loaders/json/steps.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/base/work_queue.h"

enum {
    BATCH_BYTES = 256 << 10,
    MOST_SLOTS = 5, /* cutting and visiting cannot keep more parsers busy */
};

struct pipeline {
    struct json *json;
    bool has_names;
    struct json_batch slots[MOST_SLOTS];
    struct work_queue *queue;
    size_t slot_count, filled, visited;
    uint64_t singly_until; /* before this offset, a batch is one item */
};

static bool ends_whole_item(const struct json_scan *scan, struct span text)
{
    text = json_trim_end(text);
    return !scan->depth && !scan->in_string && text.size <= LIMIT_RECORD_BYTES &&
           (span_ends_with(text, SPAN("}")) || span_ends_with(text, SPAN("]")));
}

/* The size of the next items, which are then in hand; 0 if the reading has stopped. Where a batch
 * meets trouble it is taken again item by item, to rescue those that are whole. */
static size_t measure_batch(struct pipeline *pipeline)
{
    struct json *json = pipeline->json;
    for (;;) {
        bool singly = input_offset(json->input) < pipeline->singly_until;
        struct json_scan scan = {0};
        enum scan_result result =
            json_scan_input(json, &scan, SCAN_TO_CLOSER, singly ? 0 : BATCH_BYTES);
        if (result == SCAN_RAN_OUT)
            result = json_scan_input(json, &scan, SCAN_TO_COMMA, LIMIT_RECORD_BYTES + 1);
        if (result == SCAN_FOUND)
            return scan.at ? scan.at : json_fail(json, NULL, "expected a value");
        if (singly)
            return ends_whole_item(&scan, json->input->held) ? json->input->held.size
                                                             : json_stop_in_record(json, &scan);
        pipeline->singly_until = input_offset(json->input) + BATCH_BYTES;
    }
}

static void parse_batch(void *batch)
{
    json_batch_parse(batch);
}

/* There is one slot more than there are workers, so that none waits for the next batch to be cut.
 */
static void start_queue(struct pipeline *pipeline, bool is_long)
{
    size_t jobs = is_long ? parallel_parts(MOST_SLOTS - 1, 1) : 1;
    size_t workers = jobs == 1 ? 0 : jobs;
    pipeline->slot_count = workers + 1;
    pipeline->queue = work_queue_new(workers, pipeline->slot_count, parse_batch);
}

static bool fill_slot(struct pipeline *pipeline)
{
    struct json *json = pipeline->json;
    size_t size = json_begin_item(json) ? measure_batch(pipeline) : 0;
    if (!size)
        return false;
    struct span items = json_trim_end(span_first(json->input->held, size));
    span_take_suffix(&items, SPAN(","));
    if (!pipeline->queue)
        start_queue(pipeline, size >= BATCH_BYTES);

    struct json_batch *batch = &pipeline->slots[pipeline->filled++ % pipeline->slot_count];
    json_batch_fill(batch, items, input_offset(json->input), json_closer(json), json->keys);
    input_consume(json->input, items.size);
    work_queue_submit(pipeline->queue, batch);
    return true;
}

/* A failure here replaces one that cutting met further on, so the first in the file is reported. */
static bool visit_slot(struct pipeline *pipeline, json_visitor *visit, void *context)
{
    struct json *json = pipeline->json;
    const struct json_batch *batch = json->current = work_queue_take(pipeline->queue);
    pipeline->visited++;
    if (!batch->root)
        return json_stop_in_batch(json, batch);
    JSON_FOR_EACH (item, batch->root) {
        if (pipeline->has_names)
            json->name = json_text(item++);
        if (!visit(json, item, context))
            return false;
    }
    return true;
}

static void visit_items(struct json *json, json_visitor *visit, void *context)
{
    if (json->state != JSON_READING)
        return;
    struct pipeline pipeline = {json, .has_names = json_closer(json) == '}', .slot_count = 1};
    bool has_more = true;
    do {
        while (has_more && pipeline.filled - pipeline.visited < pipeline.slot_count)
            has_more = fill_slot(&pipeline);
    } while (pipeline.visited < pipeline.filled && visit_slot(&pipeline, visit, context));

    work_queue_free(pipeline.queue);
    for (size_t i = 0; i < pipeline.slot_count; i++)
        json_batch_free(&pipeline.slots[i]);
    json->current = NULL;
    json->name = SPAN("");
}

void json_each_of(struct json *json, enum json_type type, json_visitor *visit, void *context)
{
    if (json_peek(json) == JSON_NOTHING)
        json_read(json);
    else if (json_enter(json, type))
        visit_items(json, visit, context);
}
