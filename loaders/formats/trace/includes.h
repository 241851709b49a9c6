/* The time that clang spends in each header. Since version 19 it writes that as the two ends of an
 * asynchronous span, although it is work of the thread. */
#pragma once

#include "loaders/formats/trace/calls.h"

struct include {
    struct event event;
    uint32_t thread;
};

/* All zeros is none. */
struct includes {
    ARRAY(struct include) list;
    bool is_open; /* the last one waits for its end */
};

/* Takes the start or the end of a span, and returns true, if it is that of a header. */
bool includes_add(struct includes *includes, struct calls *calls, const struct json_value *item,
                  struct call_name name, struct event event);

/* Makes them calls of their threads, which must have all their other calls, and frees them. */
void includes_finish(struct includes *includes, struct threads *threads);
