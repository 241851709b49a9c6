#include "model/base/text.h"

#include <langinfo.h>
#include <locale.h>
#include <pthread.h>
#include <wchar.h>

#include "model/base/memory.h"

enum { FIRST_AFTER_CONTROLS = 0xa0, LAST_CODE_POINT = 0x10ffff, BLOCK_BYTES = 16 };

/* By the number of bytes in UTF-8: the least code that takes so many. */
static const uint32_t least_codes[] = {0, 0, 0x80, 0x800, 0x10000, LAST_CODE_POINT + 1};

static locale_t utf8_locale;

/* Only widths come from a locale. Without any in UTF-8, each character is taken to fill one cell.
 */
static void open_utf8_locale(void)
{
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8", ""};
    for (size_t i = 0; i < ARRAY_LEN(names) && !utf8_locale; i++) {
        locale_t locale = newlocale(LC_CTYPE_MASK, names[i], (locale_t)0);
        if (locale && strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0)
            utf8_locale = locale;
        else if (locale)
            freelocale(locale);
    }
}

static int width_of(uint32_t code)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_utf8_locale);
    if (!utf8_locale)
        return code < FIRST_AFTER_CONTROLS ? -1 : 1;
    locale_t previous = uselocale(utf8_locale);
    int width = wcwidth((wchar_t)code);
    uselocale(previous);
    return width;
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~';
}

/* A change of direction would let a name rearrange the numbers beside it, and a byte-order mark is
 * dropped when an exported line is read again. */
static bool is_misleading(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfeff;
}

struct character text_decode(struct span text)
{
    uint8_t first = (uint8_t)text.data[0];
    if (first < 0x80)
        return (struct character){first, 1, is_plain(text.data[0]) ? 1 : -1, true};

    const struct character invalid = {first, 1, -1, false};
    uint8_t size = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    if (first < 0xc0 || first >= 0xf8 || size > text.size)
        return invalid;
    uint32_t code = first & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text.data[i] & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (text.data[i] & 0x3f);
    }
    if (code < least_codes[size] || code > LAST_CODE_POINT || (code >= 0xd800 && code <= 0xdfff))
        return invalid;
    return (struct character){code, size, (int8_t)(is_misleading(code) ? -1 : width_of(code)),
                              true};
}

/* With no early exit, the compiler tests all of the bytes at once. */
static bool is_plain_block(const char *block)
{
    uint8_t others = 0;
    for (size_t i = 0; i < BLOCK_BYTES; i++)
        others |= (uint8_t)!is_plain(block[i]);
    return !others;
}

void text_add_character(struct buffer *out, uint32_t code)
{
    unsigned size = 1;
    while (size < 4 && code >= least_codes[size + 1])
        size++;
    unsigned lead = size == 1 ? 0 : 0xff00U >> size;
    buffer_add_char(out, (char)(lead | code >> (6 * (size - 1))));
    while (--size)
        buffer_add_char(out, (char)(0x80 | (code >> (6 * (size - 1)) & 0x3f)));
}

size_t text_plain_prefix(struct span text)
{
    size_t size = 0;
    while (size + BLOCK_BYTES <= text.size && is_plain_block(text.data + size))
        size += BLOCK_BYTES;
    while (size < text.size && is_plain(text.data[size]))
        size++;
    return size;
}

void text_add_safe(struct buffer *out, struct span text)
{
    while (text.size) {
        size_t plain = text_plain_prefix(text);
        buffer_add(out, span_first(text, plain));
        text = span_skip(text, plain);
        if (!text.size)
            break;
        struct character c = text_decode(text);
        if (c.width >= 0)
            buffer_add(out, span_first(text, c.size));
        else
            buffer_printf(out, c.size == 1 ? "\\x%02x" : "\\u%04x", c.code);
        text = span_skip(text, c.size);
    }
}

/* Moves past one character and returns its cells. */
static size_t take_cells(struct span *text)
{
    struct character c = text_decode(*text);
    *text = span_skip(*text, c.size);
    return c.width < 0 ? 1 : (size_t)c.width;
}

size_t text_width(struct span text)
{
    size_t width = text_plain_prefix(text);
    for (text = span_skip(text, width); text.size;)
        width += take_cells(&text);
    return width;
}

struct span text_head(struct span text, size_t width)
{
    size_t used = text_plain_prefix(span_first(text, width));
    for (struct span rest = span_skip(text, used); rest.size;) {
        const char *start = rest.data;
        used += take_cells(&rest);
        if (used > width)
            return span_between(text.data, start);
    }
    return text;
}

struct span text_tail(struct span text, size_t width)
{
    size_t left = text_width(text);
    if (left <= width)
        return text;
    while (left > width || (text.size && text_decode(text).width == 0))
        left -= take_cells(&text);
    return text;
}

struct span text_take_line(struct span *text, size_t width)
{
    struct span line = text_head(*text, width);
    const char *space =
        line.size < text->size ? span_find_last(span_first(*text, line.size + 1), ' ') : NULL;
    if (space && space > line.data + line.size / 2)
        line = span_between(line.data, space);
    *text = span_skip(*text, line.size);
    span_take_prefix(text, SPAN(" "));
    return line;
}

char *text_safe_copy(struct span text)
{
    struct buffer safe = {0};
    text_add_safe(&safe, text);
    return buffer_release(&safe);
}
