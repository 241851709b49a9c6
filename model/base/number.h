/* Numbers in text. The whole span must be the number; overflow fails; the locale plays no part. */
#pragma once

#include <stdint.h>

#include "model/base/buffer.h"

bool span_is_digits(struct span text);

bool parse_u64(struct span text, uint64_t *value);
bool parse_i64(struct span text, int64_t *value);  /* may start with a minus */
bool parse_hex(struct span text, uint64_t *value); /* without "0x" */

/* Unlike the others, this removes the digits at the start of a text. It fails, and removes nothing,
 * if there are none or they overflow. */
static inline bool span_take_u64(struct span *text, uint64_t *value)
{
    enum { DIGITS_THAT_CANNOT_OVERFLOW = 19 };
    uint64_t number = 0;
    size_t size = 0;
    for (; size < text->size && is_digit(text->data[size]); size++) {
        uint64_t digit = (uint64_t)(text->data[size] - '0');
        if (size >= DIGITS_THAT_CANNOT_OVERFLOW && number > (UINT64_MAX - digit) / 10)
            return false;
        number = number * 10 + digit;
    }
    *text = span_skip(*text, size);
    *value = number;
    return size > 0;
}

/* Reads [-]DIGITS[.DIGITS][e[+-]DIGITS] and gives it times 10^shift, rounded to nearest. No
 * floating point is involved, so nanoseconds since 1970 stay exact. */
bool parse_decimal(struct span text, int shift, int64_t *value);

void buffer_add_i64(struct buffer *out, int64_t value);

/* With a comma between thousands. */
void buffer_add_grouped(struct buffer *out, int64_t value);

/* value * part / whole, rounded down and exact, for 0 <= part <= whole and a value of 0 or more. */
int64_t scale_down(int64_t value, int64_t part, int64_t whole);

/* The sum, or the nearest value that can be negated. */
static inline int64_t saturating_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? (a < 0 ? -INT64_MAX : INT64_MAX) : sum;
}

static inline uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}
