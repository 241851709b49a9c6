/* The threads of a sampling trace. Their names may come after their samples. */
#pragma once

#include "model/builder/builder.h"

struct hermes_thread {
    char *name; /* NULL if the trace gives none */
    label_set labels;
};

/* All zeros is none. */
struct hermes_threads {
    struct string_table ids; /* "PID/TID" */
    ARRAY(struct hermes_thread) list;
    struct buffer scratch;
};

/* The index of the thread, added if it is new. */
uint32_t hermes_thread_index(struct hermes_threads *threads, struct span pid, struct span tid);
void hermes_thread_set_name(struct hermes_threads *threads, uint32_t index, struct span name);

label_set hermes_thread_labels(struct hermes_threads *threads, uint32_t index,
                               struct builder *builder);

void hermes_threads_free(struct hermes_threads *threads);
