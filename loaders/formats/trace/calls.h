/* The calls of a trace, on their way to the event logs of their threads. Their names are interned
 * in batches, which hides most of the cache misses. */
#pragma once

#include "loaders/formats/trace/threads.h"

struct pending_call {
    struct event event;
    uint32_t thread;
    size_t name_size, title_size; /* the title is the name and any detail */
};

/* The loader sets the first two members. */
struct calls {
    struct load *load;
    struct threads *threads;
    struct string_table names;
    ARRAY(size_t) name_sizes; /* by title: how much of it is the name; SIZE_MAX if no call has it */
    frame_id *frames;         /* by title */

    struct pending_call pending[STRING_BATCH];
    size_t pending_count;
    struct buffer pending_names;
};

/* What an event is called. Its detail, as in "ParseClass: std::vector", makes a function of its
 * own. */
struct call_name {
    struct span name, detail;
};

void calls_add(struct calls *calls, uint32_t thread, struct call_name name,
               const struct event *event);

/* Fills in the name and the function of an event that the caller keeps. */
void calls_name_event(struct calls *calls, struct call_name name, struct event *event);

/* Call this once all events are added. The caller ends with event_nester_finish(). */
struct event_nester calls_start_building(struct calls *calls, bool with_details);

/* Adds each thread that has calls to the tree. */
bool calls_build(struct calls *calls, struct event_nester *nester);

void calls_free(struct calls *calls);
