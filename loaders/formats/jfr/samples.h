/* Turning the events of decoded chunks into samples. */
#pragma once

#include "loaders/formats/jfr/chunk.h"
#include "model/builder/builder.h"

/* What lasts from one chunk to the next. It starts as a builder and zeros. */
struct jfr_samples {
    struct builder *builder;
    struct jfr_settings settings; /* async-profiler writes them only into its first chunk */
    bool has_metric[JFR_METRIC_COUNT];
    metric_id metrics[JFR_METRIC_COUNT];
    int64_t truncated_count; /* of the JDK's events that have lost outer frames */
};

/* Chunks must come in the order of the file. */
void jfr_add_samples(struct jfr_samples *samples, const struct jfr_chunk *chunk);
