/* The asynchronous spans of a trace. They overlap freely, and nest only within a category and id.
 */
#pragma once

#include "loaders/formats/trace/calls.h"

struct async_event {
    struct event event;
    uint32_t track, thread;
};

/* All zeros is none. */
struct spans {
    struct string_table tracks;
    ARRAY(struct async_event) list;
    struct buffer scratch;
};

/* Takes the start or the end of a span, which has its time and kind. */
void spans_add(struct spans *spans, struct calls *calls, const struct json_value *item,
               struct call_name name, struct event event);

/* Adds them, as `async-time`, to the threads that started them. */
bool spans_build(struct spans *spans, struct threads *threads, struct event_nester *nester);

void spans_free(struct spans *spans);
