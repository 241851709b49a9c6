/* A borrowed run of bytes. It need not end in NUL and may hold any byte. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct span {
    const char *data;
    size_t size;
};

#define SPAN(literal) ((struct span){"" literal, sizeof(literal) - 1})

/* The arguments for "%.*s", cut to a length that suits a message. */
#define SPAN_ARG(span) (int)((span).size < 60 ? (span).size : 60), (span).data

static inline struct span span_of(const char *text)
{
    return text ? (struct span){text, strlen(text)} : SPAN("");
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

/* All zeros is an empty span, and C allows no arithmetic on its null pointer. */
static inline const char *span_end(struct span span)
{
    return span.size ? span.data + span.size : span.data;
}

static inline struct span span_first(struct span span, size_t count)
{
    return (struct span){span.data, count < span.size ? count : span.size};
}

static inline struct span span_skip(struct span span, size_t count)
{
    return span_between(span_end(span_first(span, count)), span_end(span));
}

static inline bool span_equal(struct span a, struct span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool span_starts_with(struct span span, struct span prefix)
{
    return span_equal(span_first(span, prefix.size), prefix);
}

static inline bool span_ends_with(struct span span, struct span suffix)
{
    return span.size >= suffix.size && span_equal(span_skip(span, span.size - suffix.size), suffix);
}

/* Removes the prefix if it is there, and says whether it was. */
static inline bool span_take_prefix(struct span *span, struct span prefix)
{
    if (!span_starts_with(*span, prefix))
        return false;
    *span = span_skip(*span, prefix.size);
    return true;
}

static inline bool span_take_suffix(struct span *span, struct span suffix)
{
    if (!span_ends_with(*span, suffix))
        return false;
    span->size -= suffix.size;
    return true;
}

static inline const char *span_find(struct span span, char byte)
{
    return span.size ? memchr(span.data, byte, span.size) : NULL;
}

static inline const char *span_find_last(struct span span, char byte)
{
    return span.size ? memrchr(span.data, byte, span.size) : NULL;
}

/* A text mostly lacks one of the needle's bytes, which is many times quicker to find out. */
static inline const char *span_search(struct span span, struct span needle)
{
    for (size_t i = 0; i < needle.size; i++)
        if (!span_find(span, needle.data[i]))
            return NULL;
    return span.size ? memmem(span.data, span.size, needle.data, needle.size) : NULL;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether it can be part of an identifier, in any language. */
static inline bool is_name_character(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

static inline struct span span_trim_start(struct span span)
{
    while (span.size && is_blank(span.data[0]))
        span = span_skip(span, 1);
    return span;
}

static inline struct span span_trim_end(struct span span)
{
    while (span.size && is_blank(span.data[span.size - 1]))
        span.size--;
    return span;
}

static inline struct span span_trim(struct span span)
{
    return span_trim_start(span_trim_end(span));
}

/* Removes and returns what precedes the first separator (everything, if there is none). */
struct span span_take_until(struct span *span, char separator);

/* Removes and returns the first run of non-blank bytes. */
static inline struct span span_take_word(struct span *span)
{
    struct span rest = span_trim_start(*span);
    size_t size = 0;
    while (size < rest.size && !is_blank(rest.data[size]))
        size++;
    *span = span_skip(rest, size);
    return span_first(rest, size);
}

/* The same for the last. */
struct span span_take_last_word(struct span *span);

/* Removes and returns the digits at the start. */
static inline struct span span_take_digits(struct span *span)
{
    size_t count = 0;
    while (count < span->size && is_digit(span->data[count]))
        count++;
    struct span digits = span_first(*span, count);
    *span = span_skip(*span, count);
    return digits;
}

/* The '(' that a ')' after the span would close, or NULL. */
const char *span_find_unclosed(struct span span);

/* Orders by bytes, as strcmp does. */
int span_compare(struct span a, struct span b);

size_t span_common_prefix(struct span a, struct span b);

/* What follows the last slash or backslash. */
struct span span_base_name(struct span path);

/* A NUL-terminated copy that the caller frees. */
char *span_copy(struct span span);
