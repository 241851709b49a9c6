#include "loaders/formats/trace/calls.h"

static void name_event(struct calls *calls, struct event *event, struct span title,
                       size_t name_size, uint32_t title_number)
{
    event->function = event->name = title_number;
    if (name_size < title.size)
        event->name = string_table_intern(&calls->names, span_first(title, name_size));
    if (!name_size && event->kind == EVENT_LEAVE)
        event->name = ANY_NAME;
    array_extend(&calls->name_sizes, calls->names.strings.count, SIZE_MAX);
    if (event->kind != EVENT_LEAVE)
        calls->name_sizes.items[title_number] = name_size;
}

static size_t add_title(struct buffer *out, struct call_name name)
{
    size_t start = out->size;
    buffer_add(out, name.name);
    if (name.detail.size) {
        buffer_add(out, SPAN(": "));
        buffer_add(out, name.detail);
    }
    return out->size - start;
}

static void flush_pending(struct calls *calls)
{
    struct span names[STRING_BATCH] = {0}, rest = buffer_span(&calls->pending_names);
    uint32_t numbers[STRING_BATCH];
    size_t count = calls->pending_count;
    for (size_t i = 0; i < count; i++) {
        names[i] = span_first(rest, calls->pending[i].title_size);
        rest = span_skip(rest, names[i].size);
    }
    string_table_intern_batch(&calls->names, names, count, numbers);
    for (size_t i = 0; i < count; i++) {
        struct pending_call *call = &calls->pending[i];
        name_event(calls, &call->event, names[i], call->name_size, numbers[i]);
        event_log_add(&calls->threads->list.items[call->thread].event_log, call->event);
    }
    calls->pending_count = calls->pending_names.size = 0;
}

void calls_add(struct calls *calls, uint32_t thread, struct call_name name,
               const struct event *event)
{
    calls->pending[calls->pending_count++] = (struct pending_call){
        *event, thread, name.name.size, add_title(&calls->pending_names, name)};
    if (calls->pending_count == STRING_BATCH)
        flush_pending(calls);
}

void calls_name_event(struct calls *calls, struct call_name name, struct event *event)
{
    size_t start = calls->pending_names.size;
    add_title(&calls->pending_names, name);
    struct span title = span_skip(buffer_span(&calls->pending_names), start);
    name_event(calls, event, title, name.name.size, string_table_intern(&calls->names, title));
    calls->pending_names.size = start;
}

struct event_nester calls_start_building(struct calls *calls, bool with_details)
{
    flush_pending(calls);
    size_t count = calls->name_sizes.count;
    calls->frames = xcalloc(count, sizeof *calls->frames);
    for (size_t i = 0; i < count; i++) {
        size_t name_size = calls->name_sizes.items[i];
        struct span title =
            span_first(calls->names.strings.items[i], with_details ? SIZE_MAX : name_size);
        if (name_size != SIZE_MAX)
            calls->frames[i] =
                builder_function(calls->load->builder,
                                 &(struct function_spec){title.size ? title : SPAN("(unnamed)")});
    }
    return (struct event_nester){calls->load, calls->frames, count};
}

bool calls_build(struct calls *calls, struct event_nester *nester)
{
    struct builder *builder = calls->load->builder;
    struct threads *threads = calls->threads;
    bool built = true;
    for (uint32_t i = 0; i < threads->list.count && built; i++) {
        if (!threads->list.items[i].event_log.events.count)
            continue;
        metric_id time =
            builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
        label_set labels = threads_labels(threads, i, builder);
        built = event_log_build(nester, &threads->list.items[i].event_log, labels, time, INT64_MIN);
    }
    return built;
}

void calls_free(struct calls *calls)
{
    string_table_free(&calls->names);
    array_free(&calls->name_sizes);
    free(calls->frames);
    buffer_free(&calls->pending_names);
}
