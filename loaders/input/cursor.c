#include "loaders/input/cursor.h"

#include <inttypes.h>

bool cursor_fail(struct cursor *cursor, const char *format, ...)
{
    if (cursor_ok(cursor)) {
        va_list arguments;
        va_start(arguments, format);
        error_vat(cursor->error, at_byte(cursor_offset(cursor)), format, arguments);
        va_end(arguments);
    }
    cursor->rest.size = 0;
    return false;
}

struct span cursor_bytes(struct cursor *cursor, uint64_t size)
{
    if (size > cursor->rest.size) {
        cursor_fail(cursor,
                    "expected %" PRIu64 " more bytes, found %zu: the file is cut short or damaged",
                    size, cursor->rest.size);
        return cursor->rest;
    }
    struct span bytes = span_first(cursor->rest, (size_t)size);
    cursor->rest = span_skip(cursor->rest, bytes.size);
    return bytes;
}

struct cursor cursor_take(struct cursor *cursor, uint64_t size)
{
    return (struct cursor){cursor_bytes(cursor, size), cursor->file, cursor->error};
}

struct cursor cursor_at(const struct cursor *cursor, uint64_t offset)
{
    struct cursor moved = *cursor;
    if (offset > cursor->file.size)
        cursor_fail(&moved,
                    "the offset %" PRIu64 " is past the end: the file is cut short or damaged",
                    offset);
    else
        moved.rest = span_skip(cursor->file, (size_t)offset);
    return moved;
}

struct span cursor_string(struct cursor *cursor)
{
    if (!span_find(cursor->rest, '\0'))
        cursor_fail(cursor, "a string has no terminating NUL: the file is cut short or damaged");
    return span_take_until(&cursor->rest, '\0');
}

size_t cursor_count(struct cursor *cursor, uint64_t count, size_t item_size, const char *what)
{
    if (count > cursor->rest.size / item_size)
        cursor_fail(cursor,
                    "%" PRIu64
                    " %s cannot fit in the %zu bytes that remain: the file is cut short or damaged",
                    count, what, cursor->rest.size);
    return cursor_ok(cursor) ? (size_t)count : 0;
}
