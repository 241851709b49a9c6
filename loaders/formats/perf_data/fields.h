/* Reads the fields of a recording, which has the byte order of the machine that made it. Failures
 * work as in a cursor. */
#pragma once

#include "loaders/formats/perf_data/format.h"
#include "loaders/input/cursor.h"

struct fields {
    struct cursor cursor;
    bool is_swapped; /* the byte order is not that of this machine */
};

static inline uint64_t load_u64(const char *bytes, bool is_swapped)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return is_swapped ? __builtin_bswap64(value) : value;
}

static inline uint32_t load_u32(const char *bytes, bool is_swapped)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return is_swapped ? __builtin_bswap32(value) : value;
}

static inline uint16_t load_u16(const char *bytes, bool is_swapped)
{
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return is_swapped ? __builtin_bswap16(value) : value;
}

/* The next few bytes, or zeros. */
static inline const char *fields_next(struct fields *fields, size_t size)
{
    static const char zeros[WORD_BYTES];
    struct span *rest = &fields->cursor.rest;
    if (rest->size < size) {
        cursor_bytes(&fields->cursor, size);
        return zeros;
    }
    *rest = (struct span){rest->data + size, rest->size - size};
    return rest->data - size;
}

static inline uint64_t fields_u64(struct fields *fields)
{
    return load_u64(fields_next(fields, sizeof(uint64_t)), fields->is_swapped);
}

static inline uint32_t fields_u32(struct fields *fields)
{
    return load_u32(fields_next(fields, sizeof(uint32_t)), fields->is_swapped);
}

static inline uint16_t fields_u16(struct fields *fields)
{
    return load_u16(fields_next(fields, sizeof(uint16_t)), fields->is_swapped);
}

/* So many items of so many u64 each. `what` names them in an error. */
static inline struct span fields_words(struct fields *fields, uint64_t count, size_t words_each,
                                       const char *what)
{
    size_t size = words_each * WORD_BYTES;
    return cursor_bytes(&fields->cursor, cursor_count(&fields->cursor, count, size, what) * size);
}

static inline struct fields fields_take(struct fields *fields, uint64_t size)
{
    return (struct fields){cursor_take(&fields->cursor, size), fields->is_swapped};
}

/* Text in so many bytes, less its padding. */
static inline struct span fields_text(struct fields *fields, uint64_t size)
{
    struct span padded = cursor_bytes(&fields->cursor, size);
    return span_take_until(&padded, '\0');
}

static inline struct span fields_last_text(struct fields *fields)
{
    return fields_text(fields, fields->cursor.rest.size);
}

/* Text after a u32 that gives its room. */
static inline struct span fields_string(struct fields *fields)
{
    return fields_text(fields, fields_u32(fields));
}

static inline bool fields_ok(const struct fields *fields)
{
    return cursor_ok(&fields->cursor);
}
