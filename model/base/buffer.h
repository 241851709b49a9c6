/* Growing text. All zeros is an empty buffer. */
#pragma once

#include <stdarg.h>

#include "model/base/span.h"

#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))

struct buffer {
    char *data;
    size_t size, capacity;
};

void buffer_grow(struct buffer *buffer, size_t capacity);

/* Returns room for `count` more bytes and a NUL; the caller adds to `size` what it wrote. */
static inline char *buffer_room(struct buffer *buffer, size_t count)
{
    if (!buffer->data || buffer->capacity - buffer->size <= count)
        buffer_grow(buffer, buffer->size + count + 1);
    return buffer->data + buffer->size;
}

void buffer_add(struct buffer *buffer, struct span text);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_repeat(struct buffer *buffer, char c, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(struct buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

/* The content with a NUL after it, valid until the buffer changes. */
const char *buffer_text(struct buffer *buffer);

/* Empties the buffer and hands its content, NUL-terminated, to the caller to free. */
char *buffer_release(struct buffer *buffer);

void buffer_free(struct buffer *buffer);

static inline struct span buffer_span(const struct buffer *buffer)
{
    return (struct span){buffer->data ? buffer->data : "", buffer->size};
}
