#include "loaders/formats/perf_data/stream.h"

#include <zstd.h>

#include "model/base/memory.h"

enum { DECODE_BYTES = 256 << 10 };

/* Takes a record off the front of the bytes, if all of it is there. */
static enum stream_status split_record(const struct stream *stream, struct span *bytes,
                                       struct record *record)
{
    if (bytes->size < RECORD_HEADER_BYTES)
        return bytes->size ? STREAM_CUT : STREAM_END;
    uint16_t size = load_u16(bytes->data + 6, stream->is_swapped);
    if (size < RECORD_HEADER_BYTES)
        return STREAM_DAMAGED;
    if (size > bytes->size)
        return STREAM_CUT;
    *record = (struct record){
        .body = bytes->data + RECORD_HEADER_BYTES,
        .type = load_u32(bytes->data, stream->is_swapped),
        .misc = load_u16(bytes->data + 4, stream->is_swapped),
        .size = (uint16_t)(size - RECORD_HEADER_BYTES),
        .file = stream->number,
    };
    *bytes = span_skip(*bytes, size);
    return STREAM_RECORD;
}

static enum stream_status explain(enum stream_status status, uint64_t offset, struct error *error)
{
    if (status == STREAM_CUT)
        error_at(error, at_byte(offset), "the recording ends in the middle of a record");
    else if (status == STREAM_DAMAGED)
        error_at(error, at_byte(offset),
                 "a record is smaller than its header: the file is damaged");
    return status;
}

/* The payloads form one zstd stream that never ends, and records straddle them. */
static bool decode_more(struct stream *stream, struct error *error)
{
    struct buffer *decoded = &stream->decoded;
    if (stream->decoded_start) {
        decoded->size -= stream->decoded_start;
        memmove(decoded->data, decoded->data + stream->decoded_start, decoded->size);
        stream->decoded_start = 0;
    }
    if (!stream->decoder && !(stream->decoder = ZSTD_createDCtx()))
        out_of_memory();
    ZSTD_inBuffer in = {stream->payload.data, stream->payload.size, 0};
    ZSTD_outBuffer out = {buffer_room(decoded, DECODE_BYTES), DECODE_BYTES, 0};
    size_t result = ZSTD_decompressStream(stream->decoder, &out, &in);
    if (ZSTD_isError(result))
        return error_at(error, at_byte(stream->payload_offset),
                        "a compressed record is damaged: %s", ZSTD_getErrorName(result));
    stream->payload = span_skip(stream->payload, in.pos);
    stream->may_have_output = out.pos == out.size;
    decoded->size += out.pos;
    return true;
}

/* STREAM_END means that the payloads so far hold no further whole record. */
static enum stream_status next_decoded(struct stream *stream, struct record *record,
                                       struct error *error)
{
    for (;;) {
        struct span bytes = span_skip(buffer_span(&stream->decoded), stream->decoded_start);
        enum stream_status status = split_record(stream, &bytes, record);
        if (status == STREAM_DAMAGED)
            return explain(status, stream->payload_offset, error);
        if (status == STREAM_RECORD) {
            stream->decoded_start = stream->decoded.size - bytes.size;
            record->body = span_copy((struct span){record->body, record->size});
            record->owns_body = true;
            record->offset = stream->payload_offset;
            return status;
        }
        if (!stream->payload.size && !stream->may_have_output)
            return STREAM_END;
        if (!decode_more(stream, error))
            return STREAM_DAMAGED;
    }
}

/* This cannot match a record, because no record type is four printable bytes. */
static bool is_text(struct span bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        if ((uint8_t)bytes.data[i] < ' ' && !span_find(SPAN("\n\r\t\033"), bytes.data[i]))
            return false;
    return bytes.size >= sizeof(uint32_t);
}

static enum stream_status next_plain(struct stream *stream, struct record *record,
                                     struct error *error)
{
    uint64_t offset = stream_offset(stream);
    if (stream->may_end_in_text && is_text(stream->rest))
        stream->rest = span_skip(stream->rest, stream->rest.size);
    enum stream_status status = split_record(stream, &stream->rest, record);
    if (status == STREAM_END && stream->decoded_start < stream->decoded.size)
        status = STREAM_CUT;
    record->offset = offset;
    if (status == STREAM_RECORD && record->type == RECORD_TRACING_DATA) {
        uint32_t size =
            record->size >= sizeof size ? load_u32(record->body, stream->is_swapped) : 0;
        status = size > stream->rest.size ? STREAM_CUT : status;
        stream->rest = span_skip(stream->rest, size);
    }
    return explain(status, offset, error);
}

static bool start_payload(struct stream *stream, const struct record *record, struct error *error)
{
    struct fields body = record_fields(record, stream->is_swapped, error);
    uint64_t size = record->type == RECORD_COMPRESSED2 ? fields_u64(&body) : record->size;
    stream->payload = cursor_bytes(&body.cursor, size);
    stream->payload_offset = record->offset;
    if (!fields_ok(&body))
        error->position = at_byte(record->offset);
    return fields_ok(&body);
}

enum stream_status stream_next(struct stream *stream, struct record *record, struct error *error)
{
    for (;;) {
        enum stream_status status =
            stream->payload.data ? next_decoded(stream, record, error) : STREAM_END;
        if (status != STREAM_END)
            return status;
        status = next_plain(stream, record, error);
        if (status != STREAM_RECORD ||
            (record->type != RECORD_COMPRESSED && record->type != RECORD_COMPRESSED2))
            return status;
        if (!start_payload(stream, record, error))
            return STREAM_DAMAGED;
    }
}

void stream_free(struct stream *stream)
{
    ZSTD_freeDCtx(stream->decoder);
    buffer_free(&stream->decoded);
}
