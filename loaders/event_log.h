/* The calls of one thread, given as enter and leave events or whole, turned into a tree in which
 * each call is a node of its own, in order of time. */
#pragma once

#include "loaders/loader.h"

enum event_kind { EVENT_ENTER, EVENT_LEAVE, EVENT_WHOLE_CALL };

/* The name of a leave event that ends whatever was entered last. */
#define ANY_NAME UINT32_MAX

struct event {
    int64_t start, end; /* only a whole call has an end */
    uint32_t name;      /* what pairs an enter event with a leave event */
    uint32_t function;  /* an index in `frames` of the event_nester */
    uint32_t order;     /* in the input */
    union {
        enum event_kind kind;
        uint32_t depth; /* takes its place once events are paired: how many calls are open */
    };
};

/* All zeros is an empty log. */
struct event_log {
    ARRAY(struct event) events;
    bool has_whole_calls;
};

/* What the event logs of one input share. */
struct event_nester {
    struct load *load;
    const frame_id *frames;      /* the time of a call of NO_FRAME is its caller's own */
    size_t frame_count;          /* every `name` is below this too */
    bool leave_ends_inner_calls; /* else it ends one call, the innermost, whichever it names */

    uint32_t *open_counts; /* by name */
    bool is_of_samples;    /* the events were made up from samples, so calls are not counted */
    uint64_t stray_leaves, unfinished_calls;
};

/* The loader fills in the times, the name, the function and the kind. */
static inline void event_log_add(struct event_log *event_log, struct event event)
{
    event.order = (uint32_t)event_log->events.count;
    event_log->has_whole_calls |= event.kind == EVENT_WHOLE_CALL;
    array_push(&event_log->events, event);
}

/* Adds the calls, with a sample in `metric` for each stretch of self time and their number in
 * `calls`, and frees the log. A call that is never left ends with the last event, or at `end` if
 * later. */
bool event_log_build(struct event_nester *nester, struct event_log *event_log, label_set labels,
                     metric_id metric, int64_t end);

/* For qsort(), on whole calls. */
int event_log_compare_callers_first(const void *left, const void *right);

void event_log_free(struct event_log *event_log);

/* Warns of the events that had no partner, and frees the nester. */
void event_nester_finish(struct event_nester *nester);
