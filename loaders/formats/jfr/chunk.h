/* Decoding one chunk. It needs nothing from any other, so several can be decoded at once. */
#pragma once

#include "loaders/formats/jfr/event_types.h"
#include "loaders/formats/jfr/header.h"
#include "loaders/formats/jfr/labels.h"
#include "loaders/formats/jfr/settings.h"
#include "loaders/formats/jfr/stacks.h"

struct jfr_event {
    int64_t time, duration; /* in nanoseconds; their sum fits */
    int64_t weight;         /* of the type's weight field, in the unit of its metric */
    int64_t count;          /* 1, unless it is a batch of wall-clock samples */
    struct jfr_stack stack;
    uint32_t labels;
    enum jfr_event_kind kind;
};

struct jfr_chunk {
    struct jfr_header header;
    ARRAY(struct jfr_event) events;
    struct jfr_tree tree;
    struct jfr_labels labels;

    bool is_async_profiler, has_tlab_events;
    struct jfr_settings settings;
    struct buffer period; /* of the JDK's execution samples, such as "20 ms" */
    int64_t lost_samples;
    uint64_t data_loss_offset; /* of the first event that reports one, or 0 */
};

/* Fills in a chunk that has only its header so far. `bytes` is all of it, and is not needed
 * afterwards. Offsets, that of an error too, count from its start. */
bool jfr_chunk_decode(struct jfr_chunk *chunk, struct span bytes, struct error *error);
void jfr_chunk_free(struct jfr_chunk *chunk);
