#include "loaders/trace/calls.h"

static void name_event(struct calls *calls, struct event *event, struct span name, uint32_t number)
{
    if (number == calls->frames.count)
        array_push(&calls->frames, NO_FRAME);
    event->name = name.size || event->kind != EVENT_LEAVE ? number : ANY_NAME;
    if (event->kind == EVENT_LEAVE || calls->frames.items[number] != NO_FRAME)
        return;
    struct function_spec function = {.name = name.size ? name : SPAN("(unnamed)")};
    calls->frames.items[number] = builder_function(calls->load->builder, &function);
}

static void deliver(struct calls *calls)
{
    struct span names[STRING_BATCH] = {0}, rest = buffer_span(&calls->waiting_names);
    uint32_t numbers[STRING_BATCH];
    size_t count = calls->waiting_count;
    for (size_t i = 0; i < count; i++) {
        names[i] = span_first(rest, calls->waiting[i].name_size);
        rest = span_skip(rest, names[i].size);
    }
    string_table_intern_batch(&calls->names, names, count, numbers);
    for (size_t i = 0; i < count; i++) {
        struct waiting_call *call = &calls->waiting[i];
        name_event(calls, &call->event, names[i], numbers[i]);
        timeline_add(&calls->threads->list.items[call->thread].timeline, call->event);
    }
    calls->waiting_count = calls->waiting_names.size = 0;
}

void calls_add(struct calls *calls, uint32_t thread, struct span name, const struct event *event)
{
    calls->waiting[calls->waiting_count++] = (struct waiting_call){*event, thread, name.size};
    buffer_add(&calls->waiting_names, name);
    if (calls->waiting_count == STRING_BATCH)
        deliver(calls);
}

bool calls_build(struct calls *calls)
{
    deliver(calls);
    struct builder *builder = calls->load->builder;
    struct threads *threads = calls->threads;
    struct timeline_builder timelines = {calls->load, calls->frames.items, calls->frames.count};
    bool built = true;
    for (uint32_t i = 0; i < threads->list.count && built; i++) {
        if (!threads->list.items[i].timeline.events.count)
            continue;
        metric_id time =
            builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
        node_id group = threads_group(threads, i, builder);
        built =
            timeline_build(&timelines, &threads->list.items[i].timeline, group, time, INT64_MIN);
    }
    timeline_builder_finish(&timelines);
    return built;
}

void calls_free(struct calls *calls)
{
    string_table_free(&calls->names);
    array_free(&calls->frames);
    buffer_free(&calls->waiting_names);
}
