#include "loaders/formats/trace/includes.h"

#include "model/base/sorted.h"

#define NO_CALL SIZE_MAX

bool includes_add(struct includes *includes, struct calls *calls, const struct json_value *item,
                  struct call_name name, struct event event)
{
    bool is_start = event.kind == EVENT_ENTER;
    if (!span_equal(name.name, SPAN("Source")) ||
        !span_equal(json_text(json_get(item, TRACE_CATEGORY)), name.name) ||
        !(is_start ? name.detail.size : includes->is_open))
        return false;
    if (is_start) {
        calls_name_event(calls, name, &event);
        event.kind = EVENT_WHOLE_CALL;
        event.end = event.start;
        array_push(&includes->list,
                   (struct include){event, threads_of_event(calls->threads, item)});
    } else {
        struct event *open = &array_last(&includes->list).event;
        open->end = MAX(open->start, event.start);
    }
    includes->is_open = is_start;
    return true;
}

/* The whole calls of a thread, callers first. */
struct nest {
    ARRAY(struct event) calls;
    size_t *callers;
};

static struct nest nest_of(const struct event_log *event_log)
{
    struct nest nest = {0};
    array_reserve(&nest.calls, 1);
    for (size_t i = 0; i < event_log->events.count; i++)
        if (event_log->events.items[i].kind == EVENT_WHOLE_CALL)
            array_push(&nest.calls, event_log->events.items[i]);
    qsort(nest.calls.items, nest.calls.count, sizeof(struct event),
          event_log_compare_callers_first);
    nest.callers = xmalloc(nest.calls.count, sizeof *nest.callers);
    for (size_t i = 0; i < nest.calls.count; i++) {
        size_t caller = i ? i - 1 : NO_CALL;
        while (caller != NO_CALL && nest.calls.items[caller].end <= nest.calls.items[i].start)
            caller = nest.callers[caller];
        nest.callers[i] = caller;
    }
    return nest;
}

/* The parser reads a token ahead, so it enters or leaves a header just before it finishes the
 * declaration that it is in. Moves such an edge to the end of the calls that it would cut. */
static int64_t adjust_boundary(const struct nest *nest, int64_t edge, struct event header)
{
    size_t earlier = PARTITION_POINT(i, nest->calls.count, nest->calls.items[i].start < edge);
    for (size_t i = earlier ? earlier - 1 : NO_CALL; i != NO_CALL; i = nest->callers[i]) {
        const struct event *call = &nest->calls.items[i];
        if (call->start <= header.start && call->end >= header.end)
            break;
        edge = MAX(edge, call->end);
    }
    return edge;
}

static int compare_threads(const void *left, const void *right)
{
    return COMPARE(((const struct include *)left)->thread, ((const struct include *)right)->thread);
}

void includes_finish(struct includes *includes, struct threads *threads)
{
    struct include *list = includes->list.items;
    if (includes->list.count)
        qsort(list, includes->list.count, sizeof *list, compare_threads);
    for (size_t i = 0; i < includes->list.count;) {
        uint32_t thread = list[i].thread;
        struct event_log *event_log = &threads->list.items[thread].event_log;
        struct nest nest = nest_of(event_log);
        for (; i < includes->list.count && list[i].thread == thread; i++) {
            struct event header = list[i].event;
            header.start = adjust_boundary(&nest, header.start, list[i].event);
            header.end = adjust_boundary(&nest, header.end, list[i].event);
            event_log_add(event_log, header);
        }
        array_free(&nest.calls);
        free(nest.callers);
    }
    array_free(&includes->list);
}
