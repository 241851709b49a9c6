/* Long arrays and objects. The calling thread cuts them into batches, other threads parse those,
 * and the calling thread visits their items in order. */
#include "loaders/json/steps.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"

enum {
    BATCH_BYTES = 256 << 10,
    MOST_SLOTS = 5, /* cutting and visiting cannot keep more parsers busy */
};

struct slot {
    struct json_batch batch;
    pthread_t thread;
    bool has_thread;
};

struct pipeline {
    struct json *json;
    bool has_names;
    struct slot slots[MOST_SLOTS];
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

static void *parse_slot(void *slot)
{
    json_batch_parse(&((struct slot *)slot)->batch);
    return NULL;
}

/* One more than there are cores, so that none waits for the next batch to be cut. */
static size_t count_slots(void)
{
    size_t jobs = parallel_parts(MOST_SLOTS - 1, 1);
    return jobs == 1 ? 1 : jobs + 1;
}

static bool fill_slot(struct pipeline *pipeline)
{
    struct json *json = pipeline->json;
    size_t size = json_begin_item(json) ? measure_batch(pipeline) : 0;
    if (!size)
        return false;
    struct span items = json_trim_end(span_first(json->input->held, size));
    span_take_suffix(&items, SPAN(","));
    if (!pipeline->filled && size >= BATCH_BYTES)
        pipeline->slot_count = count_slots();

    struct slot *slot = &pipeline->slots[pipeline->filled++ % pipeline->slot_count];
    json_batch_fill(&slot->batch, items, input_offset(json->input), json_closer(json), json->keys);
    input_consume(json->input, items.size);
    slot->has_thread = pipeline->slot_count > 1 && size >= BATCH_BYTES;
    if (slot->has_thread)
        slot->thread = thread_start(parse_slot, slot);
    else
        parse_slot(slot);
    return true;
}

static const struct json_batch *await_slot(struct pipeline *pipeline)
{
    struct slot *slot = &pipeline->slots[pipeline->visited++ % pipeline->slot_count];
    if (slot->has_thread)
        pthread_join(slot->thread, NULL);
    return &slot->batch;
}

/* A failure here replaces one that cutting met further on, so the first in the file is reported. */
static bool visit_slot(struct pipeline *pipeline, json_visitor *visit, void *context)
{
    struct json *json = pipeline->json;
    const struct json_batch *batch = json->current = await_slot(pipeline);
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

void json_each(struct json *json, json_visitor *visit, void *context)
{
    if (json->state != JSON_READING)
        return;
    struct pipeline pipeline = {json, .has_names = json_closer(json) == '}', .slot_count = 1};
    bool has_more = true;
    do {
        while (has_more && pipeline.filled - pipeline.visited < pipeline.slot_count)
            has_more = fill_slot(&pipeline);
    } while (pipeline.visited < pipeline.filled && visit_slot(&pipeline, visit, context));

    while (pipeline.visited < pipeline.filled)
        await_slot(&pipeline);
    for (size_t i = 0; i < pipeline.slot_count; i++)
        json_batch_free(&pipeline.slots[i].batch);
    json->current = NULL;
    json->name = SPAN("");
}

void json_each_of(struct json *json, enum json_type type, json_visitor *visit, void *context)
{
    if (json_peek(json) == JSON_NOTHING)
        json_read(json);
    else if (json_enter(json, type))
        json_each(json, visit, context);
}
