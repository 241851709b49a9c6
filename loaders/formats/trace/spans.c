#include "loaders/formats/trace/spans.h"

#include "loaders/formats/trace/keys.h"

/* An id belongs to its process, unless it says otherwise or is of the old kind. */
static uint32_t track_of(struct spans *spans, const struct json_value *item)
{
    const struct json_value *scoped = json_get(item, TRACE_SCOPED_ID);
    const struct json_value *global = json_get(scoped, TRACE_GLOBAL_ID);
    bool is_old_kind = json_text(json_get(item, TRACE_PHASE)).data[0] < 'a';
    const struct json_value *parts[] = {
        json_get(item, TRACE_CATEGORY),
        json_get(item, TRACE_SCOPE),
        global   ? global
        : scoped ? json_get(scoped, TRACE_LOCAL_ID)
                 : json_get(item, V8_ID),
        global || (is_old_kind && !scoped) ? NULL : json_get(item, TRACE_PID),
        is_old_kind ? json_get(item, TRACE_NAME) : NULL,
    };
    spans->scratch.size = 0;
    for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
        buffer_add(&spans->scratch, json_text(parts[i]));
        buffer_add_char(&spans->scratch, '\0');
    }
    return string_table_intern(&spans->tracks, buffer_span(&spans->scratch));
}

void spans_add(struct spans *spans, struct calls *calls, const struct json_value *item,
               struct call_name name, struct event event)
{
    calls_name_event(calls, name, &event);
    event.order = (uint32_t)spans->list.count;
    struct async_event span = {event, track_of(spans, item),
                               threads_of_event(calls->threads, item)};
    array_push(&spans->list, span);
}

static int compare_async_events(const void *left, const void *right)
{
    const struct async_event *a = left, *b = right;
    int order = COMPARE(a->track, b->track);
    order = order ? order : COMPARE(a->event.start, b->event.start);
    return order ? order : COMPARE(a->event.order, b->event.order);
}

/* An end belongs to the latest open span of its name, whatever has started since. */
static void end_span(struct event_nester *nester, struct event_log *event_log, struct event end)
{
    enum { MOST_SEARCHED = 1000 };
    size_t count = event_log->events.count;
    for (size_t back = 1; back <= MIN(count, MOST_SEARCHED); back++) {
        struct event *span = &event_log->events.items[count - back];
        if (span->kind == EVENT_ENTER && (end.name == span->name || end.name == ANY_NAME)) {
            span->kind = EVENT_WHOLE_CALL;
            span->end = end.start;
            return;
        }
    }
    nester->stray_leaves++;
}

static struct event_log pair_track(const struct async_event *events, size_t count,
                                   int64_t last_time, struct event_nester *nester)
{
    struct event_log event_log = {.has_whole_calls = true};
    for (size_t i = 0; i < count; i++) {
        if (events[i].event.kind == EVENT_ENTER)
            event_log_add(&event_log, events[i].event);
        else
            end_span(nester, &event_log, events[i].event);
    }
    for (size_t i = 0; i < event_log.events.count; i++) {
        struct event *span = &event_log.events.items[i];
        if (span->kind == EVENT_WHOLE_CALL)
            continue;
        span->kind = EVENT_WHOLE_CALL;
        span->end = last_time;
        nester->unfinished_calls++;
    }
    return event_log;
}

bool spans_build(struct spans *spans, struct threads *threads, struct event_nester *nester)
{
    struct builder *builder = nester->load->builder;
    struct async_event *list = spans->list.items;
    int64_t last_time = INT64_MIN;
    for (size_t i = 0; i < spans->list.count; i++)
        last_time = MAX(last_time, list[i].event.start);
    if (spans->list.count)
        qsort(list, spans->list.count, sizeof *list, compare_async_events);

    for (size_t start = 0, end = 0; start < spans->list.count; start = end) {
        while (end < spans->list.count && list[end].track == list[start].track)
            end++;
        struct event_log event_log = pair_track(list + start, end - start, last_time, nester);
        if (event_log.events.count &&
            !event_log_build(nester, &event_log,
                             threads_labels(threads, list[start].thread, builder),
                             builder_metric(builder, &(struct metric_spec){SPAN("async-time"),
                                                                           UNIT_NANOSECONDS}),
                             INT64_MIN))
            return false;
    }
    return true;
}

void spans_free(struct spans *spans)
{
    string_table_free(&spans->tracks);
    array_free(&spans->list);
    buffer_free(&spans->scratch);
}
