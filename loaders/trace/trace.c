/* Chrome's trace events, which clang, Node, uftrace and many other tracers write too. */
#include <inttypes.h>

#include "loaders/json/detect.h"
#include "loaders/trace/calls.h"
#include "loaders/trace/scripts.h"

static const struct json_key keys[] = {
    V8_KEYS,
    [TRACE_NAME] = JSON_KEY("name"),
    [TRACE_PHASE] = JSON_KEY("ph"),
    [TRACE_TIME] = JSON_KEY("ts"),
    [TRACE_DURATION] = JSON_KEY("dur"),
    [TRACE_THREAD_DURATION] = JSON_KEY("tdur"),
    [TRACE_PID] = JSON_KEY("pid"),
    [TRACE_TID] = JSON_KEY("tid"),
    [TRACE_ARGS] = JSON_KEY("args"),
    [TRACE_DETAIL] = JSON_KEY("detail"),
    [TRACE_AVERAGE] = JSON_KEY("avg ms"),
    [TRACE_DATA] = JSON_KEY("data"),
    [TRACE_CPU_PROFILE] = JSON_KEY("cpuProfile"),
    [TRACE_EVENTS] = JSON_KEY("traceEvents"),
};

struct trace {
    struct builder *builder;
    struct threads threads;
    struct scripts scripts;
    struct calls calls;
    uint64_t without_length;
};

static enum bid bid(const struct head *head)
{
    return json_head_has(head, "traceEvents") || json_head_has(head, "#.ph") ? BID_STRONG : BID_NO;
}

static bool search(struct input *input)
{
    return json_search(input, "traceEvents");
}

/* clang ends with a sum for each kind of work, which repeats time that is already counted. */
static bool is_clang_total(struct span name, const struct json_value *args)
{
    return json_get(args, TRACE_AVERAGE) && span_starts_with(name, SPAN("Total "));
}

/* A call that had not finished when the recording stopped has no length, or a negative one. */
static bool read_length(struct json *json, const struct json_value *item, int64_t *length)
{
    unsigned key = json_get(item, TRACE_DURATION) ? TRACE_DURATION : TRACE_THREAD_DURATION;
    *length = -1;
    return !json_get(item, key) || json_expect_member(json, item, key, MICROSECOND_DIGITS, length);
}

static bool read_call(struct trace *trace, struct json *json, const struct json_value *item,
                      enum event_kind kind)
{
    struct span name = json_text(json_get(item, TRACE_NAME));
    const struct json_value *args = json_get(item, TRACE_ARGS);
    struct event event = {.kind = kind};
    int64_t length = 0;
    if (!json_expect_member(json, item, TRACE_TIME, MICROSECOND_DIGITS, &event.start) ||
        (kind == EVENT_WHOLE_CALL && !read_length(json, item, &length)))
        return false;
    trace->without_length += length < 0;
    if (length < 0 || is_clang_total(name, args))
        return true;
    if (__builtin_add_overflow(event.start, length, &event.end))
        return json_fail(json, item, "this event ends past the limit of 2^63 ns");
    if (args)
        event.detail = symbols_intern_string(trace->builder->profile->symbols,
                                             json_text(json_get(args, TRACE_DETAIL)));
    calls_add(&trace->calls, threads_of_event(&trace->threads, item), name, &event);
    return true;
}

static bool read_event(struct json *json, const struct json_value *item, void *context)
{
    struct trace *trace = context;
    if (!json_is(item, JSON_OBJECT) && !json_is(item, JSON_NOTHING))
        return json_fail(json, item, "expected an event, which is an object");
    struct span phase = json_text(json_get(item, TRACE_PHASE));
    switch (phase.size == 1 ? phase.data[0] : '\0') {
    case 'B':
        return read_call(trace, json, item, EVENT_ENTER);
    case 'E':
        return read_call(trace, json, item, EVENT_LEAVE);
    case 'X':
        return read_call(trace, json, item, EVENT_WHOLE_CALL);
    case 'M':
        threads_read_metadata(&trace->threads, item, trace->builder->profile->symbols);
        return true;
    default:
        return scripts_read_event(&trace->scripts, &trace->threads, json, item);
    }
}

static void read_events(struct trace *trace, struct json *json)
{
    if (json_peek(json) == JSON_ARRAY) {
        json->may_stay_open = true;
        json_each_of(json, JSON_ARRAY, read_event, trace);
        return;
    }
    bool has_events = false;
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        has_events |= json->key == TRACE_EVENTS;
        if (json->key == TRACE_EVENTS)
            json_each_of(json, JSON_ARRAY, read_event, trace);
        else
            json_skip(json);
    }
    if (!has_events && json->state == JSON_READING)
        json_fail(json, NULL, "expected a trace, with 'traceEvents'");
}

static bool build(struct trace *trace, struct load *load)
{
    if (!calls_build(&trace->calls) || !scripts_build(&trace->scripts, &trace->threads, load))
        return false;
    if (trace->without_length)
        load_warn(load, "X events with no duration were left out: %" PRIu64, trace->without_length);
    if (load->builder->profile->measures.count)
        return true;
    builder_metric(load->builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    load_warn(load, "the trace has no B, E or X events; instants, counters and asynchronous "
                    "spans are not calls");
    return true;
}

static bool load_trace(struct load *load)
{
    struct trace trace = {.builder = load->builder, .calls = {load, &trace.threads}};
    struct json json;
    json_open(&json, load, JSON_KEYS(keys));
    read_events(&trace, &json);
    bool loaded = json_close(&json) && build(&trace, load);
    threads_free(&trace.threads);
    scripts_free(&trace.scripts);
    calls_free(&trace.calls);
    return loaded;
}

const struct loader loader_trace_event = {
    .name = "trace-event",
    .summary = "Chrome trace events, from DevTools, 'clang -ftime-trace' and other tracers",
    .bid = bid,
    .search = search,
    .load = load_trace,
};
