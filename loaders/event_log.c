#include "loaders/event_log.h"

#include <inttypes.h>

enum {
    TOLERANCE_NS = 1000, /* by which rounding can make a call outlast its caller */
    MOST_TIED_LEAVES = 1000,
};

struct open_call {
    node_id node;
    sample_id first_sample; /* which counts the call; NO_SAMPLE for one that has no frame */
    int64_t start, end;
    int64_t covered_until; /* its time up to here has been given to it or to its callees */
};

/* Events of one moment keep their order, or calls that touch would be confused. */
static int compare_start_times(const void *left, const void *right)
{
    const struct event *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->order, b->order);
}

int event_log_compare_callers_first(const void *left, const void *right)
{
    const struct event *a = left, *b = right;
    return a->start == b->start && a->end != b->end ? COMPARE(b->end, a->end)
                                                    : compare_start_times(a, b);
}

static void sort_events(struct event_log *event_log, int (*compare)(const void *, const void *))
{
    qsort(event_log->events.items, event_log->events.count, sizeof(struct event), compare);
}

/* Puts the enter and leave events in order of time, and returns the last time of all. */
static int64_t order_for_pairing(struct event_log *event_log)
{
    int64_t last = INT64_MIN, previous = INT64_MIN;
    bool is_in_order = true;
    for (size_t i = 0; i < event_log->events.count; i++) {
        const struct event *event = &event_log->events.items[i];
        if (event->kind != EVENT_WHOLE_CALL) {
            is_in_order &= event->start >= previous;
            previous = event->start;
        }
        last = MAX(last, event->kind == EVENT_WHOLE_CALL ? event->end : event->start);
    }
    if (!is_in_order)
        sort_events(event_log, compare_start_times);
    return last;
}

struct pairing {
    struct event_nester *nester;
    ARRAY(struct event *) open;
};

static uint32_t end_innermost(struct pairing *pairing, int64_t time)
{
    struct event *call = pairing->open.items[--pairing->open.count];
    call->end = time;
    pairing->nester->open_counts[call->name]--;
    return call->name;
}

static void pair_leave(struct pairing *pairing, struct event leave)
{
    struct event_nester *nester = pairing->nester;
    if (!pairing->open.count || (leave.name != ANY_NAME && !nester->open_counts[leave.name])) {
        nester->stray_leaves++;
        return;
    }
    while (end_innermost(pairing, leave.start) != leave.name && nester->leave_ends_inner_calls)
        nester->unfinished_calls++;
}

/* Writers that sort by time can swap the leave events of one moment. Moves the leave event of the
 * innermost call to the front. */
static void reorder_tied_leaves(struct event *events, size_t count, uint32_t innermost)
{
    for (size_t i = 0; i < MIN(count, MOST_TIED_LEAVES); i++) {
        struct event candidate = events[i];
        if (candidate.kind == EVENT_WHOLE_CALL)
            continue;
        if (candidate.kind != EVENT_LEAVE || candidate.start != events[0].start)
            return;
        if (candidate.name == innermost || (i == 0 && candidate.name == ANY_NAME)) {
            events[i] = events[0];
            events[0] = candidate;
            return;
        }
    }
}

/* Gives each enter event its end, and removes the leave events. */
static void pair_events(struct event_nester *nester, struct event_log *event_log, int64_t end)
{
    struct pairing pairing = {nester};
    struct event *events = event_log->events.items, *kept = events;
    for (size_t i = 0; i < event_log->events.count; i++) {
        if (events[i].kind == EVENT_LEAVE) {
            if (pairing.open.count && !nester->leave_ends_inner_calls)
                reorder_tied_leaves(events + i, event_log->events.count - i,
                                    array_last(&pairing.open)->name);
            pair_leave(&pairing, events[i]);
            continue;
        }
        *kept = events[i];
        if (kept->kind == EVENT_ENTER) {
            kept->depth = (uint32_t)pairing.open.count;
            nester->open_counts[kept->name]++;
            array_push(&pairing.open, kept);
        }
        kept++;
    }
    nester->unfinished_calls += pairing.open.count;
    while (pairing.open.count)
        end_innermost(&pairing, end);
    event_log->events.count = (size_t)(kept - events);
    array_free(&pairing.open);
}

struct nesting {
    struct builder *builder;
    label_set labels;
    metric_id metric, calls;
    bool has_times;                /* else the events are in another unit */
    ARRAY(struct open_call) stack; /* the base comes first */
};

static sample_id add_sample(const struct nesting *nesting, node_id node, int64_t time)
{
    return builder_timed_sample(nesting->builder, node, nesting->labels,
                                nesting->has_times ? time : NO_TIME);
}

/* Gives a call the time up to `until` that no callee has covered. */
static void add_self_time(struct nesting *nesting, struct open_call *call, int64_t until)
{
    int64_t length;
    if (until <= call->covered_until)
        return;
    sample_id sample = call->covered_until == call->start && call->first_sample != NO_SAMPLE
                           ? call->first_sample
                           : add_sample(nesting, call->node, call->covered_until);
    builder_end_sample(nesting->builder, sample, until);
    if (__builtin_sub_overflow(until, call->covered_until, &length))
        builder_fail_overflow(nesting->builder, nesting->metric);
    else
        builder_add_value(nesting->builder, sample, nesting->metric, length);
    call->covered_until = until;
}

static void close_call(struct nesting *nesting)
{
    struct open_call *call = &nesting->stack.items[--nesting->stack.count];
    add_self_time(nesting, call, call->end);
}

static uint64_t time_between(int64_t from, int64_t to)
{
    return to > from ? (uint64_t)to - (uint64_t)from : 0;
}

/* Both calls count in full, so their caller's total is more than its length. */
static void note_overlap(struct nesting *nesting, uint64_t length)
{
    struct detail_spec note = {SPAN("calls overlap"), .number = (int64_t)MIN(length, INT64_MAX),
                               .unit = UNIT_NANOSECONDS, .is_caveat = length > TOLERANCE_NS};
    builder_detail(nesting->builder, ROOT_NODE, &note);
    if (array_last(&nesting->stack).first_sample != NO_SAMPLE)
        builder_sample_detail(nesting->builder, array_last(&nesting->stack).first_sample, &note);
}

static void open_call(struct nesting *nesting, const struct event *event, frame_id frame)
{
    struct open_call *caller = &array_last(&nesting->stack);
    struct open_call call = {caller->node, NO_SAMPLE, event->start, MIN(event->end, caller->end),
                             event->start};
    if (nesting->stack.count > 1)
        add_self_time(nesting, caller, event->start);
    if (caller->covered_until > event->start && call.end > event->start)
        note_overlap(nesting, time_between(event->start, MIN(caller->covered_until, call.end)));
    caller->covered_until = MAX(caller->covered_until, call.end);
    if (frame != NO_FRAME) {
        call.node = builder_append(nesting->builder, caller->node, frame);
        call.first_sample = add_sample(nesting, call.node, event->start);
        if (nesting->calls != NO_METRIC)
            builder_add_value(nesting->builder, call.first_sample, nesting->calls, 1);
    }
    array_push(&nesting->stack, call);
}

/* Whole calls nest by their times. A log without any nests by the order of its events, which also
 * finds the caller of a call that took no time. */
static bool is_within_open_call(const struct nesting *nesting, const struct event_log *event_log,
                                const struct event *event)
{
    int64_t end = array_last(&nesting->stack).end;
    return event_log->has_whole_calls
               ? event->start < end && time_between(end, event->end) <= TOLERANCE_NS
               : nesting->stack.count - 1 <= event->depth;
}

static bool nest_calls(struct event_nester *nester, const struct event_log *event_log,
                       label_set labels, metric_id metric)
{
    struct nesting nesting = {nester->load->builder, labels, metric};
    nesting.has_times = builder_metrics(nesting.builder)->items[metric].unit == UNIT_NANOSECONDS;
    nesting.calls = nester->is_of_samples ? NO_METRIC : builder_calls_metric(nesting.builder);
    array_push(&nesting.stack,
               (struct open_call){ROOT_NODE, NO_SAMPLE, INT64_MIN, INT64_MAX, INT64_MIN});
    for (size_t i = 0; i < event_log->events.count; i++) {
        const struct event *event = &event_log->events.items[i];
        while (nesting.stack.count > 1 && !is_within_open_call(&nesting, event_log, event))
            close_call(&nesting);
        open_call(&nesting, event, nester->frames[event->function]);
    }
    while (nesting.stack.count > 1)
        close_call(&nesting);
    array_free(&nesting.stack);
    return !builder_failure(nesting.builder) || load_fail_building(nester->load);
}

bool event_log_build(struct event_nester *nester, struct event_log *event_log, label_set labels,
                     metric_id metric, int64_t end)
{
    if (!event_log->events.count)
        return true;
    if (!nester->open_counts)
        nester->open_counts = xcalloc(nester->frame_count, sizeof *nester->open_counts);
    int64_t last = order_for_pairing(event_log);
    pair_events(nester, event_log, MAX(end, last));
    if (event_log->has_whole_calls)
        sort_events(event_log, event_log_compare_callers_first);
    bool built = nest_calls(nester, event_log, labels, metric);
    event_log_free(event_log);
    return built;
}

void event_log_free(struct event_log *event_log)
{
    array_free(&event_log->events);
}

void event_nester_finish(struct event_nester *nester)
{
    if (nester->stray_leaves)
        load_warn(nester->load, "ignored end events that have no start event (%" PRIu64 " in all)",
                  nester->stray_leaves);
    if (nester->unfinished_calls)
        load_warn(nester->load,
                  "calls without an end event were ended with their caller or thread (%" PRIu64
                  " in all)",
                  nester->unfinished_calls);
    free(nester->open_counts);
}
