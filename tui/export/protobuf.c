#include "tui/export/protobuf.h"

#include "loaders/syntax/pprof_schema.h"

enum { LONGEST_VARINT = 10 };

void protobuf_add_varint(struct buffer *out, uint64_t value)
{
    uint8_t *bytes = (uint8_t *)buffer_room(out, LONGEST_VARINT);
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    out->size += size;
}

void protobuf_add_number(struct buffer *out, unsigned field, uint64_t value)
{
    if (!value)
        return;
    protobuf_add_varint(out, field << WIRE_TYPE_BITS | WIRE_VARINT);
    protobuf_add_varint(out, value);
}

void protobuf_add_bytes(struct buffer *out, unsigned field, struct span bytes)
{
    protobuf_add_varint(out, field << WIRE_TYPE_BITS | WIRE_BYTES);
    protobuf_add_varint(out, bytes.size);
    buffer_add(out, bytes);
}

void protobuf_add_message(struct buffer *out, unsigned field, struct buffer *message)
{
    protobuf_add_bytes(out, field, buffer_span(message));
    message->size = 0;
}
