/* Reads binary data within bounds. Integers are little-endian.
 *
 * A read past the end gives zeros and fails the cursor, which then stays failed and empty. So a
 * parser reads a whole record and checks once. Cursors made from one another share one error, which
 * keeps the first failure. */
#pragma once

#include "model/base/error.h"

struct cursor {
    struct span rest;
    struct span file; /* offsets count from its start */
    struct error *error;
};

/* `error` must be clear. */
static inline struct cursor cursor_over(struct span file, struct error *error)
{
    return (struct cursor){file, file, error};
}

static inline bool cursor_ok(const struct cursor *cursor)
{
    return !error_is_set(cursor->error);
}

/* Whether there is more to read and nothing has failed. */
static inline bool cursor_more(const struct cursor *cursor)
{
    return cursor->rest.size && cursor_ok(cursor);
}

static inline uint64_t cursor_offset(const struct cursor *cursor)
{
    return (uint64_t)(cursor->rest.data - cursor->file.data);
}

/* Fails the cursor with a message at its offset, and returns false. */
PRINTF_LIKE(2, 3) bool cursor_fail(struct cursor *cursor, const char *format, ...);

/* The next bytes; an empty span if there are not so many. */
struct span cursor_bytes(struct cursor *cursor, uint64_t size);

/* A cursor over the next bytes, which this one moves past. */
struct cursor cursor_take(struct cursor *cursor, uint64_t size);

/* A cursor from an offset of the file to the file's end. */
struct cursor cursor_at(const struct cursor *cursor, uint64_t offset);

/* The bytes before the next NUL, which it also moves past. */
struct span cursor_string(struct cursor *cursor);

/* Returns `count` if so many items of at least `item_size` bytes fit in what is left. Else fails,
 * naming `what` they are, and returns 0. Check a count this way before allocating for it. */
size_t cursor_count(struct cursor *cursor, uint64_t count, size_t item_size, const char *what);

/* An unsigned integer of up to 8 bytes. */
static inline uint64_t cursor_unsigned(struct cursor *cursor, size_t size)
{
    if (cursor->rest.size < size)
        return cursor_bytes(cursor, size).size;
    uint64_t value = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)(uint8_t)cursor->rest.data[i] << (8 * i);
    cursor->rest = span_skip(cursor->rest, size);
    return value;
}

static inline uint8_t cursor_u8(struct cursor *cursor)
{
    return (uint8_t)cursor_unsigned(cursor, 1);
}

static inline uint16_t cursor_u16(struct cursor *cursor)
{
    return (uint16_t)cursor_unsigned(cursor, 2);
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
    return (uint32_t)cursor_unsigned(cursor, 4);
}

static inline uint64_t cursor_u64(struct cursor *cursor)
{
    return cursor_unsigned(cursor, 8);
}

/* Seven bits a byte, low bits first: protobuf's varint and ULEB128. */
static inline uint64_t cursor_varint(struct cursor *cursor)
{
    uint64_t value = 0;
    for (size_t i = 0; i < 10 && i < cursor->rest.size; i++) {
        uint8_t byte = (uint8_t)cursor->rest.data[i];
        value |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            cursor->rest = span_skip(cursor->rest, i + 1);
            return value;
        }
    }
    return cursor_fail(cursor, "a number is cut short or too long");
}

/* The same without a branch on the length, for lists in which that varies from one to the next. */
static inline uint64_t cursor_listed_varint(struct cursor *cursor)
{
    if (cursor->rest.size < sizeof(uint32_t))
        return cursor_varint(cursor);
    struct cursor ahead = *cursor;
    uint32_t bytes = cursor_u32(&ahead), ends = ~bytes & 0x80808080;
    if (!ends)
        return cursor_varint(cursor);
    cursor->rest = span_skip(cursor->rest, (size_t)__builtin_ctz(ends) / 8 + 1);
    bytes &= ends ^ (ends - 1);
    return (bytes & 0x7f) | (bytes >> 1 & 0x7f << 7) | (bytes >> 2 & 0x7f << 14) |
           (bytes >> 3 & 0x7f << 21);
}
