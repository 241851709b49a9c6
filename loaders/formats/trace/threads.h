/* The threads of a trace. Their ids are texts: writers use strings and numbers of any size. */
#pragma once

#include "loaders/event_log.h"
#include "loaders/formats/trace/keys.h"

struct thread {
    struct span pid, tid;
    string_id name;
    string_id process_name; /* kept by the thread whose tid is the pid */
    struct event_log event_log;
};

/* All zeros is none. */
struct threads {
    struct string_table ids;
    ARRAY(struct thread) list;
    uint32_t last_found;
    struct buffer scratch;
};

/* The index of the event's thread, added if it is new. */
uint32_t threads_of_event(struct threads *threads, const struct json_value *event);

/* Takes the name of a thread or a process from a metadata event. */
void threads_read_metadata(struct threads *threads, const struct json_value *event,
                           struct symbols *symbols);

/* The thread's labels. Its title is as in "Renderer: Compositor (65/259)". It may add threads. */
label_set threads_labels(struct threads *threads, uint32_t index, struct builder *builder);

void threads_free(struct threads *threads);
