#include "tui/output/escape.h"

#include "model/base/memory.h"
#include "model/base/text.h"

static size_t json_plain_prefix(struct span text)
{
    size_t size = 0;
    while (size < text.size && text.data[size] >= ' ' && text.data[size] <= '~' &&
           text.data[size] != '"' && text.data[size] != '\\')
        size++;
    return size;
}

void escape_json(struct buffer *out, struct span text)
{
    buffer_add_char(out, '"');
    while (text.size) {
        size_t plain = json_plain_prefix(text);
        buffer_add(out, span_first(text, plain));
        text = span_skip(text, plain);
        if (!text.size)
            break;
        struct character c = text_decode(text);
        if (!c.valid)
            buffer_add_text(out, "\\ufffd");
        else if (c.code == '"' || c.code == '\\')
            buffer_printf(out, "\\%c", (char)c.code);
        else if (c.width < 0 && c.code <= 0xffff)
            buffer_printf(out, "\\u%04x", c.code);
        else
            buffer_add(out, span_first(text, c.size));
        text = span_skip(text, c.size);
    }
    buffer_add_char(out, '"');
}

void escape_csv(struct buffer *out, struct span text)
{
    struct span start = span_trim_start(text);
    bool is_formula = start.size && span_find(SPAN("=+-@"), start.data[0]);
    /* Some spreadsheets split at semicolons, and what follows one could be a formula too. */
    bool quoted =
        is_formula || span_find(text, ',') || span_find(text, '"') || span_find(text, ';');
    buffer_add_text(out, is_formula ? "\"'" : quoted ? "\"" : "");
    while (span_find(text, '"')) {
        text_add_safe(out, span_take_until(&text, '"'));
        buffer_add_text(out, "\"\"");
    }
    text_add_safe(out, text);
    buffer_add_text(out, quoted ? "\"" : "");
}

void escape_xml(struct buffer *out, struct span safe)
{
    for (size_t i = 0; i < safe.size; i++) {
        char c = safe.data[i];
        const char *entity = c == '<'   ? "&lt;"
                             : c == '>' ? "&gt;"
                             : c == '&' ? "&amp;"
                             : c == '"' ? "&quot;"
                                        : NULL;
        if (entity)
            buffer_add_text(out, entity);
        else
            buffer_add_char(out, c);
    }
}

void escape_markdown(struct buffer *out, struct span safe)
{
    if (!safe.size)
        return;
    size_t fence = 1;
    for (size_t i = 0, run = 0; i < safe.size; i++) {
        run = safe.data[i] == '`' ? run + 1 : 0;
        fence = MAX(fence, run + 1);
    }
    const char *padding = fence > 1 ? " " : "";
    buffer_repeat(out, '`', fence);
    buffer_add_text(out, padding);
    /* Renderers disagree on whether a backslash before a bar's own backslash cancels it. */
    for (size_t i = 0; i < safe.size; i++) {
        if (safe.data[i] == '|')
            buffer_add_text(out, i && safe.data[i - 1] == '\\' ? " \\" : "\\");
        buffer_add_char(out, safe.data[i]);
    }
    buffer_add_text(out, padding);
    buffer_repeat(out, '`', fence);
}
