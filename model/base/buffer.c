#include "model/base/buffer.h"

#include <stdio.h>

#include "model/base/memory.h"

void buffer_grow(struct buffer *buffer, size_t capacity)
{
    buffer->data = array_grow(buffer->data, &buffer->capacity, capacity, 1);
}

void buffer_add(struct buffer *buffer, struct span text)
{
    if (text.size)
        memcpy(buffer_room(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, span_of(text));
}

void buffer_add_char(struct buffer *buffer, char c)
{
    *buffer_room(buffer, 1) = c;
    buffer->size++;
}

void buffer_repeat(struct buffer *buffer, char c, size_t count)
{
    memset(buffer_room(buffer, count), c, count);
    buffer->size += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    for (size_t room = 64;;) {
        va_list copy;
        va_copy(copy, arguments);
        int size = vsnprintf(buffer_room(buffer, room), room + 1, format, copy);
        va_end(copy);
        if (size < 0)
            out_of_memory();
        if ((size_t)size <= room) {
            buffer->size += (size_t)size;
            return;
        }
        room = (size_t)size;
    }
}

const char *buffer_text(struct buffer *buffer)
{
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

char *buffer_release(struct buffer *buffer)
{
    buffer_text(buffer);
    char *text = buffer->data;
    *buffer = (struct buffer){0};
    return text;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
