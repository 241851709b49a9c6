/* Writes small Flight Recorder chunks with the types that jfr_writer.c lists.
 *
 * Values are separated by commas: a number is a varint, 'TEXT a UTF-8 string, and #HEX raw bytes.
 */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

/* All zeros is a finished chunk of the JDK that starts at 0 and ticks once a nanosecond. */
struct jfr_writer {
    bool is_async_profiler, is_unfinished;
    unsigned id_shift; /* added to the id of each type */
    int64_t start_time, start_ticks, ticks_per_second;
    struct buffer records;
};

uint64_t jfr_writer_type_id(const struct jfr_writer *writer, const char *type);

PRINTF_LIKE(3, 4)
void jfr_write_event(struct jfr_writer *writer, const char *type, const char *values, ...);

/* The values start with the constant's id. */
PRINTF_LIKE(3, 4)
void jfr_write_constant(struct jfr_writer *writer, const char *type, const char *values, ...);

/* Appends the chunk to the file, and leaves the writer without records. */
void jfr_write_chunk(struct jfr_writer *writer, struct buffer *file);

void jfr_write_varint(struct buffer *out, uint64_t value);
