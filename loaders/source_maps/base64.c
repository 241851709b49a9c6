#include "loaders/source_maps/base64.h"

enum { NO_DIGIT = -1 };

static int digit_of(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (is_digit(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : NO_DIGIT;
}

/* Each digit gives five bits, lowest first, and says whether another follows. The lowest bit of
 * the result is its sign. */
bool base64_take_number(struct span *text, int64_t *number)
{
    enum { BITS = 5, MORE = 1 << BITS, MOST_DIGITS = 7 };
    uint64_t bits = 0;
    for (size_t i = 0; i < text->size && i < MOST_DIGITS; i++) {
        int digit = digit_of(text->data[i]);
        if (digit == NO_DIGIT)
            return false;
        bits |= (uint64_t)(digit & (MORE - 1)) << (i * BITS);
        if (!(digit & MORE)) {
            *number = bits & 1 ? -(int64_t)(bits >> 1) : (int64_t)(bits >> 1);
            *text = span_skip(*text, i + 1);
            return bits <= UINT32_MAX;
        }
    }
    return false;
}

bool base64_decode(struct span text, struct buffer *out)
{
    while (span_take_suffix(&text, SPAN("="))) {
    }
    char *bytes = buffer_room(out, text.size);
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = digit_of(text.data[i]);
        if (digit == NO_DIGIT)
            return false;
        bits = (bits & 0xff) << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *bytes++ = (char)(bits >> bit_count & 0xff);
            out->size++;
        }
    }
    return true;
}
