/* The records of one file, in the order in which they were written, and decompressed. */
#pragma once

#include "loaders/formats/perf_data/record.h"

/* Set the members up to `may_end_in_text`; the rest starts as zeros. */
struct stream {
    struct span file;
    struct span rest; /* the records that are left */
    uint32_t number;  /* the `file` of its records */
    bool is_swapped;
    bool may_end_in_text; /* perf's own messages can follow a recording that went to a pipe */

    struct ZSTD_DCtx_s *decoder;
    struct span payload; /* what the decoder has yet to see of the last compressed record */
    uint64_t payload_offset;
    bool may_have_output; /* the decoder holds more, although it has seen all of the payload */
    struct buffer decoded;
    size_t decoded_start; /* of the next record */
};

enum stream_status {
    STREAM_RECORD,
    STREAM_END,
    STREAM_CUT,     /* it ends within a record */
    STREAM_DAMAGED, /* it cannot be read on */
};

/* The last two statuses come with an error. */
enum stream_status stream_next(struct stream *stream, struct record *record, struct error *error);

void stream_free(struct stream *stream);

static inline size_t stream_offset(const struct stream *stream)
{
    return (size_t)(stream->rest.data - stream->file.data);
}
