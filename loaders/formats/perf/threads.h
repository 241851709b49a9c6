/* The labels of a sample, from the columns of its header. */
#pragma once

#include "loaders/formats/perf/line.h"
#include "model/builder/builder.h"

/* All zeros is none. */
struct perf_threads {
    struct string_table columns;
    ARRAY(label_set) labels;
    struct buffer scratch;
};

label_set perf_thread_labels(struct perf_threads *threads, struct builder *builder,
                             const struct perf_header *header);
void perf_threads_free(struct perf_threads *threads);
