#include "model/base/number.h"

#include "model/base/memory.h"

enum { LARGEST_EXPONENT = 9999 };

static bool append_digit(uint64_t *value, unsigned base, unsigned digit)
{
    return !__builtin_mul_overflow(*value, base, value) &&
           !__builtin_add_overflow(*value, digit, value);
}

static bool apply_sign(uint64_t size, bool negative, int64_t *value)
{
    if (size > INT64_MAX)
        return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

bool span_is_digits(struct span text)
{
    return span_take_digits(&text).size && !text.size;
}

bool parse_u64(struct span text, uint64_t *value)
{
    uint64_t result;
    if (!span_take_u64(&text, &result) || text.size)
        return false;
    *value = result;
    return true;
}

bool parse_i64(struct span text, int64_t *value)
{
    bool negative = span_take_prefix(&text, SPAN("-"));
    uint64_t size;
    return parse_u64(text, &size) && apply_sign(size, negative, value);
}

bool parse_hex(struct span text, uint64_t *value)
{
    uint64_t result = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned letter = (unsigned)((text.data[i] | 0x20) - 'a');
        if (!is_digit(text.data[i]) && letter > 5)
            return false;
        unsigned digit = is_digit(text.data[i]) ? (unsigned)(text.data[i] - '0') : letter + 10;
        if (!append_digit(&result, 16, digit))
            return false;
    }
    *value = result;
    return text.size > 0;
}

static bool parse_exponent(struct span text, int64_t *exponent)
{
    *exponent = 0;
    if (!text.size)
        return true;
    if (!span_take_prefix(&text, SPAN("e")) && !span_take_prefix(&text, SPAN("E")))
        return false;
    span_take_prefix(&text, SPAN("+"));
    return parse_i64(text, exponent) && magnitude(*exponent) <= LARGEST_EXPONENT;
}

static unsigned digit_at(struct span whole, struct span fraction, size_t index)
{
    if (index < whole.size)
        return (unsigned)(whole.data[index] - '0');
    index -= whole.size;
    return index < fraction.size ? (unsigned)(fraction.data[index] - '0') : 0;
}

/* Most numbers are a few digits and nothing else, and those cannot overflow. */
static bool parse_short_whole(struct span text, int shift, int64_t *value)
{
    enum { SAFE_DIGITS = 18 };
    if (!text.size || shift < 0 || text.size + (size_t)shift > SAFE_DIGITS)
        return false;
    int64_t result = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]))
            return false;
        result = result * 10 + (text.data[i] - '0');
    }
    for (int i = 0; i < shift; i++)
        result *= 10;
    *value = result;
    return true;
}

bool parse_decimal(struct span text, int shift, int64_t *value)
{
    if (parse_short_whole(text, shift, value))
        return true;
    bool negative = span_take_prefix(&text, SPAN("-"));
    struct span whole = span_take_digits(&text);
    struct span fraction = span_take_prefix(&text, SPAN(".")) ? span_take_digits(&text) : SPAN("");
    int64_t exponent;
    if (whole.size + fraction.size == 0 || !parse_exponent(text, &exponent))
        return false;

    int64_t kept_digits = (int64_t)whole.size + exponent + shift;
    uint64_t size = 0;
    for (int64_t i = 0; i < kept_digits; i++)
        if (!append_digit(&size, 10, digit_at(whole, fraction, (size_t)i)))
            return false;
    if (kept_digits >= 0 && size <= INT64_MAX)
        size += digit_at(whole, fraction, (size_t)kept_digits) >= 5;
    return apply_sign(size, negative, value);
}

static void add_integer(struct buffer *out, int64_t value, bool grouped)
{
    char text[32];
    char *start = text + sizeof text;
    uint64_t rest = magnitude(value);
    for (int digits = 0; rest || !digits; digits++, rest /= 10) {
        if (grouped && digits && digits % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--start = '-';
    buffer_add(out, span_between(start, text + sizeof text));
}

void buffer_add_i64(struct buffer *out, int64_t value)
{
    add_integer(out, value, false);
}

void buffer_add_grouped(struct buffer *out, int64_t value)
{
    add_integer(out, value, true);
}

/* Long multiplication, reduced at each step, since 32-bit machines have no wider integer. */
int64_t scale_down(int64_t value, int64_t part, int64_t whole)
{
    int64_t product;
    if (!__builtin_mul_overflow(value, part, &product))
        return product / whole;
    uint64_t quotient = 0, remainder = 0;
    for (int bit = 62; bit >= 0; bit--) {
        quotient = 2 * quotient + 2 * remainder / (uint64_t)whole;
        remainder = 2 * remainder % (uint64_t)whole + (value >> bit & 1 ? (uint64_t)part : 0);
        quotient += remainder / (uint64_t)whole;
        remainder %= (uint64_t)whole;
    }
    return (int64_t)quotient;
}
