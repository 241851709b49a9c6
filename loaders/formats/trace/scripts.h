/* The V8 profiles inside a trace, which arrive in pieces. */
#pragma once

#include "loaders/formats/trace/threads.h"

/* The samples and times that one event brought. */
struct chunk {
    int64_t time;
    size_t order;
    size_t first_sample, sample_count, first_time, time_count;
};

struct script_profile {
    struct v8_profile v8;
    uint32_t thread, order;
    ARRAY(struct chunk) chunks;
};

/* All zeros is none. */
struct scripts {
    struct source_maps *maps; /* NULL before the first event */
    struct string_table ids;
    ARRAY(struct script_profile) list;
};

/* Reads the event if it is a piece of a profile. */
bool scripts_read_event(struct scripts *scripts, struct threads *threads, struct json *json,
                        const struct json_value *event);

/* Adds each profile below its thread. The samples cover the same time as the trace's calls, so
 * they get metrics of their own. */
bool scripts_build(struct scripts *scripts, struct threads *threads, struct load *load);

void scripts_free(struct scripts *scripts);
