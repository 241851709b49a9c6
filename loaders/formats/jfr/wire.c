#include "loaders/formats/jfr/wire.h"

#include "model/base/memory.h"
#include "model/base/text.h"

enum string_tag { TAG_NULL, TAG_EMPTY, TAG_POOLED, TAG_UTF8, TAG_UTF16, TAG_LATIN1 };

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BYTES = 3 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* The lowest bit of each of the next eight bytes that ends a varint; 0 if there are fewer. */
static inline uint64_t varint_ends(struct span bytes)
{
    struct cursor word = {bytes};
    return bytes.size >= sizeof(uint64_t) ? ~cursor_u64(&word) >> 7 & EACH_BYTE : 0;
}

/* Moves past up to `count` varints, a word at a time, and returns how many are left. It stops
 * before a varint of nine bytes, whose end has no mark, and near the end of the bytes. */
static uint64_t skip_short_varints(struct span *bytes, uint64_t count)
{
    const char *word = bytes->data, *end = span_end(*bytes);
    uint64_t previous = UINT64_C(1) << 56; /* a varint has ended just before the word */
    for (;; word += sizeof(uint64_t)) {
        uint64_t ends = varint_ends(span_between(word, end));
        bool has_long_varint = (ends & -ends) > previous; /* over eight bytes from end to end */
        if (!ends || has_long_varint) {
            *bytes = span_between(word - __builtin_clzll(previous) / 8, end);
            return count;
        }
        uint64_t found = ends * EACH_BYTE >> 56;
        if (found >= count) {
            for (; count > 1; count--)
                ends &= ends - 1;
            *bytes = span_between(word + __builtin_ctzll(ends) / 8 + 1, end);
            return 0;
        }
        count -= found;
        previous = ends;
    }
}

/* Most of a recording is the varints of its stacks, so this decides how fast it is read. */
void jfr_skip_varints(struct cursor *cursor, uint64_t count)
{
    while (count && cursor_ok(cursor) && (count = skip_short_varints(&cursor->rest, count))) {
        jfr_varint(cursor);
        count--;
    }
}

static bool is_surrogate(uint32_t code, uint32_t first)
{
    return (code & ~0x3ffU) == first;
}

/* The surrogate whose UTF-8 form starts the text, or else a number that is no surrogate. */
static uint32_t leading_surrogate(struct span text)
{
    if (text.size < SURROGATE_BYTES || (uint8_t)text.data[0] != 0xed)
        return 0;
    return 0xd000U | ((uint8_t)text.data[1] & 0x3fU) << 6 | ((uint8_t)text.data[2] & 0x3fU);
}

/* Java writes a character above U+FFFF as two surrogates, each in a UTF-8 form of its own. */
static void join_surrogates(struct buffer *out, size_t start)
{
    struct span rest = span_skip(buffer_span(out), start);
    if (!span_find(rest, '\xed'))
        return;
    char *copy = span_copy(rest);
    rest.data = copy;
    out->size = start;
    while (rest.size) {
        uint32_t high = leading_surrogate(rest);
        uint32_t low = leading_surrogate(span_skip(rest, SURROGATE_BYTES));
        bool is_pair = is_surrogate(high, HIGH_SURROGATE) && is_surrogate(low, LOW_SURROGATE);
        if (is_pair)
            text_add_character(out, 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));
        else
            buffer_add_char(out, rest.data[0]);
        rest = span_skip(rest, is_pair ? 2 * SURROGATE_BYTES : 1);
    }
    free(copy);
}

static void read_characters(struct cursor *cursor, enum string_tag tag, struct buffer *out)
{
    size_t count = jfr_count(cursor, "characters");
    if (!out) {
        if (tag == TAG_UTF16)
            jfr_skip_varints(cursor, count);
        else
            cursor_bytes(cursor, count);
        return;
    }
    size_t start = out->size;
    if (tag == TAG_UTF8)
        buffer_add(out, cursor_bytes(cursor, count));
    else
        for (size_t i = 0; i < count; i++)
            text_add_character(out,
                               tag == TAG_UTF16 ? (uint16_t)jfr_varint(cursor) : cursor_u8(cursor));
    join_surrogates(out, start);
}

bool jfr_read_string(struct cursor *cursor, struct buffer *out, uint64_t *id)
{
    struct cursor start = *cursor;
    uint8_t tag = cursor_u8(cursor);
    if (tag == TAG_POOLED)
        *id = jfr_varint(cursor);
    else if (tag > TAG_LATIN1)
        cursor_fail(&start, "expected a string, whose tag is 0 to 5, found the tag %u", tag);
    else if (tag >= TAG_UTF8)
        read_characters(cursor, tag, out);
    return tag != TAG_POOLED;
}
