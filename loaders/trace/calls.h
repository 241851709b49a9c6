/* The calls of a trace, on their way to the timelines of their threads. Their names are looked up
 * many at a time, which hides most of the wait for memory. */
#pragma once

#include "loaders/trace/threads.h"

struct waiting_call {
    struct event event;
    uint32_t thread;
    size_t name_size;
};

/* The loader sets the first two members. */
struct calls {
    struct load *load;
    struct threads *threads;
    struct string_table names;
    ARRAY(frame_id) frames; /* by name; NO_FRAME for one that only end events have */

    struct waiting_call waiting[STRING_BATCH];
    size_t waiting_count;
    struct buffer waiting_names;
};

void calls_add(struct calls *calls, uint32_t thread, struct span name, const struct event *event);

/* Adds each thread that has calls to the tree. */
bool calls_build(struct calls *calls);

void calls_free(struct calls *calls);
