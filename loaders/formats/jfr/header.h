/* The header of a chunk. A recording is a run of chunks, each with its own types, constants and
 * clock. */
#pragma once

#include "model/base/error.h"

#define JFR_SIGNATURE SPAN("FLR\0")
enum { JFR_HEADER_BYTES = 68 };

struct jfr_header {
    unsigned major, minor;
    uint64_t size, metadata_offset;
    int64_t start_time, duration; /* in nanoseconds */
    int64_t start_ticks, ticks_per_second;
    bool is_finished;
};

/* Reads the header at the start of `bytes`. The position of an error counts from there. */
bool jfr_header_read(struct jfr_header *header, struct span bytes, struct error *error);

/* These give nanoseconds, rounded towards 0, or return false if the result does not fit. */
bool jfr_ticks_to_duration(const struct jfr_header *header, int64_t ticks, int64_t *duration);
bool jfr_ticks_to_time(const struct jfr_header *header, int64_t ticks, int64_t *time);
