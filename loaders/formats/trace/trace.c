/* Chrome's trace events, which clang, Node, uftrace and many other tracers write too. */
#include <inttypes.h>

#include "loaders/formats/trace/calls.h"
#include "loaders/formats/trace/includes.h"
#include "loaders/formats/trace/scripts.h"
#include "loaders/formats/trace/spans.h"
#include "loaders/json/detect.h"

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
    [TRACE_START_TIME] = JSON_KEY("startTime"),
    [TRACE_CATEGORY] = JSON_KEY("cat"),
    [TRACE_SCOPE] = JSON_KEY("scope"),
    [TRACE_SCOPED_ID] = JSON_KEY("id2"),
    [TRACE_LOCAL_ID] = JSON_KEY("local"),
    [TRACE_GLOBAL_ID] = JSON_KEY("global"),
};

struct trace {
    struct builder *builder;
    struct threads threads;
    struct scripts scripts;
    struct calls calls;
    struct spans spans;
    struct includes includes;
    bool has_begin_events, has_clang_totals;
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

static struct call_name name_of(const struct json_value *item)
{
    return (struct call_name){json_text(json_get(item, TRACE_NAME)),
                              json_text(json_get(json_get(item, TRACE_ARGS), TRACE_DETAIL))};
}

static bool read_call(struct trace *trace, struct json *json, const struct json_value *item,
                      enum event_kind kind)
{
    struct call_name name = name_of(item);
    struct event event = {.kind = kind};
    int64_t length = 0;
    if (!json_expect_member(json, item, TRACE_TIME, MICROSECOND_DIGITS, &event.start) ||
        (kind == EVENT_WHOLE_CALL && !read_length(json, item, &length)))
        return false;
    trace->without_length += length < 0;
    bool is_total = is_clang_total(name.name, json_get(item, TRACE_ARGS));
    trace->has_clang_totals |= is_total;
    trace->has_begin_events |= kind == EVENT_ENTER;
    if (length < 0 || is_total)
        return true;
    if (__builtin_add_overflow(event.start, length, &event.end))
        return json_fail(json, item, "this event ends past the limit of 2^63 ns");
    calls_add(&trace->calls, threads_of_event(&trace->threads, item), name, &event);
    return true;
}

static bool read_span(struct trace *trace, struct json *json, const struct json_value *item,
                      enum event_kind kind)
{
    struct event event = {.kind = kind};
    struct call_name name = name_of(item);
    if (!json_expect_member(json, item, TRACE_TIME, MICROSECOND_DIGITS, &event.start))
        return false;
    if (!includes_add(&trace->includes, &trace->calls, item, name, event))
        spans_add(&trace->spans, &trace->calls, item, name, event);
    return true;
}

/* An instant or a counter takes no time, but the trace may start or end with it. */
static void note_moment(const struct trace *trace, const struct json_value *item)
{
    int64_t time;
    if (json_number(json_get(item, TRACE_TIME), MICROSECOND_DIGITS, &time))
        builder_note_time(trace->builder, time);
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
    case 'b':
    case 'S':
        return read_span(trace, json, item, EVENT_ENTER);
    case 'e':
    case 'F':
        return read_span(trace, json, item, EVENT_LEAVE);
    case 'M':
        threads_read_metadata(&trace->threads, item, builder_symbols(trace->builder));
        return true;
    default:
        note_moment(trace, item);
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
    /* Only LLVM's tools name the subject of a call in its detail, and they write no B events. */
    struct event_nester nester =
        calls_start_building(&trace->calls, trace->has_clang_totals || !trace->has_begin_events);
    includes_finish(&trace->includes, &trace->threads);
    bool built = calls_build(&trace->calls, &nester) &&
                 scripts_build(&trace->scripts, &trace->threads, load) &&
                 spans_build(&trace->spans, &trace->threads, &nester);
    event_nester_finish(&nester);
    if (!built)
        return false;
    if (trace->without_length)
        load_warn(load, "ignored X events that have no duration (%" PRIu64 " in all)",
                  trace->without_length);
    if (builder_metrics(load->builder)->count)
        return true;
    builder_metric(load->builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    load_warn(load, "the trace has no events with a duration");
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
    spans_free(&trace.spans);
    array_free(&trace.includes.list);
    return loaded;
}

const struct loader loader_trace_event = {
    .name = "trace-event",
    .summary = "Chrome trace events, from DevTools, 'clang -ftime-trace' and other tracers",
    .bid = bid,
    .search = search,
    .is_json = true,
    .load = load_trace,
};
