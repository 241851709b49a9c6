#include "loaders/formats/jfr/chunk.h"

#include <inttypes.h>

#include "loaders/formats/jfr/wire.h"
#include "model/base/number.h"

enum { METADATA_RECORD = 0, CHECKPOINT_RECORD = 1 };

struct record {
    uint64_t type_id;
    struct cursor body;
};

struct decoder {
    struct jfr_chunk *chunk;
    struct jfr_metadata metadata;
    enum jfr_event_kind *kinds; /* by type */
    struct jfr_pools pools;
    ARRAY(struct jfr_value) stacks; /* by event */
    struct buffer name, value;
};

static bool next_record(struct cursor *records, struct record *record)
{
    if (!cursor_more(records))
        return false;
    struct cursor start = *records;
    uint64_t size = jfr_varint(records);
    size_t size_bytes = start.rest.size - records->rest.size;
    if (size <= size_bytes || size > start.rest.size)
        return cursor_fail(&start, "expected a record of 2 to %zu bytes, found the size %" PRIu64,
                           start.rest.size, size);
    record->body = cursor_take(records, size - size_bytes);
    record->type_id = jfr_varint(&record->body);
    return cursor_ok(records);
}

static bool read_metadata(struct decoder *decoder, struct cursor at)
{
    struct record record = {0};
    if (!next_record(&at, &record))
        return false;
    if (record.type_id != METADATA_RECORD)
        return cursor_fail(&record.body, "expected the metadata, found a record of type %" PRIu64,
                           record.type_id);
    if (!jfr_metadata_read(&decoder->metadata, record.body))
        return false;
    decoder->kinds = xmalloc(decoder->metadata.types.count, sizeof *decoder->kinds);
    for (size_t i = 0; i < decoder->metadata.types.count; i++) {
        struct span name = decoder->metadata.types.items[i].name;
        decoder->kinds[i] = jfr_event_kind_named(name);
        decoder->chunk->is_async_profiler |= span_starts_with(name, SPAN("profiler."));
    }
    return true;
}

static enum jfr_event_kind kind_of(const struct decoder *decoder, const struct jfr_type *type)
{
    return type ? decoder->kinds[jfr_type_index(&decoder->metadata, type)] : JFR_OTHER_EVENT;
}

static void read_setting(struct decoder *decoder, const struct jfr_object *setting)
{
    struct jfr_chunk *chunk = decoder->chunk;
    struct span name = jfr_text(&decoder->pools, jfr_get(setting, JFR_NAME), &decoder->name);
    struct jfr_value value = jfr_get(setting, JFR_VALUE);
    const struct jfr_type *subject =
        jfr_type_with_id(&decoder->metadata, (uint64_t)jfr_integer(setting, JFR_ID));
    if (chunk->is_async_profiler)
        jfr_settings_set(&chunk->settings, name, jfr_text(&decoder->pools, value, &decoder->value));
    else if (kind_of(decoder, subject) == JFR_EXECUTION_SAMPLE && span_equal(name, SPAN("period")))
        jfr_text(&decoder->pools, value, &chunk->period);
}

/* A read at the end of a file has -1 bytes, and a clock that steps back gives a negative wait. */
static int64_t read_amount(const struct jfr_object *object, enum jfr_field_name name)
{
    int64_t number = jfr_integer(object, name);
    return MAX(number, 0);
}

static bool read_numbers(const struct jfr_header *header, const struct jfr_object *object,
                         struct jfr_event *event)
{
    const struct jfr_event_type *type = &jfr_event_types[event->kind];
    bool is_batch = event->kind == JFR_WALL_CLOCK_SAMPLE;
    event->count = is_batch ? read_amount(object, JFR_SAMPLES) : 1;
    event->weight = read_amount(object, type->weight_field);
    if (event->kind == JFR_ALLOCATION_IN_NEW_TLAB && !event->weight)
        event->weight = read_amount(object, JFR_ALLOCATION_SIZE);
    if (event->kind == JFR_CPU_TIME_SAMPLE &&
        !jfr_ticks_to_duration(header, event->weight, &event->weight))
        return false;
    int64_t ticks = read_amount(object, type->duration_metric ? JFR_DURATION : JFR_TIME_SPAN), end;
    return jfr_ticks_to_time(header, jfr_integer(object, JFR_START_TIME), &event->time) &&
           (!ticks || jfr_ticks_to_duration(header, ticks, &event->duration)) &&
           !__builtin_add_overflow(event->time, event->duration, &end);
}

static void read_sample(struct decoder *decoder, enum jfr_event_kind kind,
                        const struct jfr_object *object, struct cursor *body)
{
    struct jfr_chunk *chunk = decoder->chunk;
    struct jfr_event event = {.kind = kind};
    if (!read_numbers(&chunk->header, object, &event))
        cursor_fail(body, "the time of this event is past the limit of 2^63 ns");
    array_push(&decoder->stacks, jfr_get(object, JFR_STACK_TRACE));
    event.labels =
        jfr_read_labels(&chunk->labels, &decoder->pools, object, jfr_event_types[kind].label_field);
    array_push(&chunk->events, event);
    chunk->has_tlab_events |=
        kind == JFR_ALLOCATION_IN_NEW_TLAB || kind == JFR_ALLOCATION_OUTSIDE_TLAB;
}

static void read_event(struct decoder *decoder, struct record *record)
{
    struct jfr_chunk *chunk = decoder->chunk;
    const struct jfr_type *type = jfr_type_with_id(&decoder->metadata, record->type_id);
    enum jfr_event_kind kind = kind_of(decoder, type);
    if (kind == JFR_OTHER_EVENT)
        return;
    struct jfr_object object;
    jfr_read_object(record->body, type, &object);
    if (kind == JFR_ACTIVE_SETTING)
        read_setting(decoder, &object);
    else if (kind == JFR_CPU_TIME_SAMPLES_LOST)
        chunk->lost_samples =
            saturating_sum(chunk->lost_samples, read_amount(&object, JFR_LOST_SAMPLES));
    else if (kind != JFR_DATA_LOSS)
        read_sample(decoder, kind, &object, &record->body);
    else if (!chunk->data_loss_offset)
        chunk->data_loss_offset = cursor_offset(&record->body);
}

static void read_stacks(struct decoder *decoder)
{
    struct jfr_chunk *chunk = decoder->chunk;
    struct jfr_stack *stacks =
        jfr_read_stacks(&chunk->tree, &decoder->pools, decoder->stacks.items, chunk->events.count);
    for (size_t i = 0; i < chunk->events.count; i++)
        chunk->events.items[i].stack = stacks[i];
    free(stacks);
}

/* A constant often follows the events that use it, so the records are passed twice. */
static void read_records(struct decoder *decoder, struct cursor whole)
{
    decoder->pools = jfr_pools_new(&decoder->metadata, whole);
    struct record record = {0};
    size_t event_count = 0;
    for (struct cursor rest = cursor_at(&whole, JFR_HEADER_BYTES); next_record(&rest, &record);)
        if (record.type_id == CHECKPOINT_RECORD)
            jfr_pools_read(&decoder->pools, record.body);
        else
            event_count++;
    array_reserve(&decoder->chunk->events, event_count);
    array_reserve(&decoder->stacks, event_count);
    jfr_pools_index(&decoder->pools);
    for (struct cursor rest = cursor_at(&whole, JFR_HEADER_BYTES); next_record(&rest, &record);)
        if (record.type_id > CHECKPOINT_RECORD)
            read_event(decoder, &record);
    read_stacks(decoder);
    array_free(&decoder->stacks);
    jfr_pools_free(&decoder->pools);
}

bool jfr_chunk_decode(struct jfr_chunk *chunk, struct span bytes, struct error *error)
{
    struct decoder decoder = {chunk};
    struct cursor whole = cursor_over(bytes, error);
    if (read_metadata(&decoder, cursor_at(&whole, chunk->header.metadata_offset)))
        read_records(&decoder, whole);
    jfr_metadata_free(&decoder.metadata);
    free(decoder.kinds);
    buffer_free(&decoder.name);
    buffer_free(&decoder.value);
    return cursor_ok(&whole);
}

void jfr_chunk_free(struct jfr_chunk *chunk)
{
    array_free(&chunk->events);
    jfr_tree_free(&chunk->tree);
    jfr_labels_free(&chunk->labels);
    buffer_free(&chunk->period);
}
