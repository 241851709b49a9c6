#include "model/base/text.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <wchar.h>

enum { LAST_CODE_POINT = 0x10ffff, BLOCK_BYTES = 16 };

static locale_t utf8_locale;

static void open_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Returns the locale to go back to. */
static locale_t use_utf8(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_utf8_locale);
    return uselocale(utf8_locale);
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~';
}

/* These would let a name rearrange the numbers beside it. */
static bool changes_direction(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

struct character text_decode(struct span text)
{
    uint8_t first = (uint8_t)text.data[0];
    if (first < 0x80)
        return (struct character){first, 1, is_plain(text.data[0]) ? 1 : -1, true};

    locale_t previous = use_utf8();
    struct character result = {first, 1, -1, false};
    wchar_t code;
    size_t size = mbrtowc(&code, text.data, text.size, &(mbstate_t){0});
    if (size >= 2 && size <= 4 && code <= LAST_CODE_POINT) {
        int width = changes_direction((uint32_t)code) ? -1 : wcwidth(code);
        result = (struct character){(uint32_t)code, (uint8_t)size, (int8_t)width, true};
    }
    uselocale(previous);
    return result;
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
    locale_t previous = use_utf8();
    size_t size = wcrtomb(buffer_room(out, MB_LEN_MAX), (wchar_t)code, &(mbstate_t){0});
    out->size += size == (size_t)-1 ? 0 : size;
    uselocale(previous);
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
