/* How a recording encodes numbers and strings. */
#pragma once

#include "loaders/input/cursor.h"

/* Unlike protobuf's, this varint ends with its ninth byte, which gives all eight bits. */
static inline uint64_t jfr_varint(struct cursor *cursor)
{
    enum { LAST_BYTE = 8 };
    uint64_t value = 0;
    for (size_t i = 0; i < cursor->rest.size; i++) {
        uint64_t byte = (uint8_t)cursor->rest.data[i];
        if (byte < 0x80 || i == LAST_BYTE) {
            cursor->rest = span_skip(cursor->rest, i + 1);
            return value | byte << (7 * i);
        }
        value |= (byte & 0x7f) << (7 * i);
    }
    return cursor_fail(cursor, "a number is cut short");
}

/* A count of items that each take at least a byte, and so must fit in what is left. */
static inline size_t jfr_count(struct cursor *cursor, const char *what)
{
    return cursor_count(cursor, jfr_varint(cursor), 1, what);
}

void jfr_skip_varints(struct cursor *cursor, uint64_t count);

/* Reads a string and appends it to `out` as UTF-8, unless `out` is NULL. Returns false if the
 * string is not in place but in the pool of strings, and then gives its id there. */
bool jfr_read_string(struct cursor *cursor, struct buffer *out, uint64_t *id);
