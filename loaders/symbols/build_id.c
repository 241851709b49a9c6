#include "loaders/symbols/build_id.h"

#include <elf.h>
#include <stdlib.h>

enum { COMPARED_DIGITS = 40, BREAKPAD_ID_DIGITS = 32, NOTE_ALIGNMENT = 4 };

void build_id_describe(struct span bytes, struct buffer *out)
{
    for (size_t i = 0; i < bytes.size; i++)
        buffer_printf(out, "%02x", (uint8_t)bytes.data[i]);
}

bool build_id_equal(struct span a, struct span b)
{
    size_t digits = a.size == BREAKPAD_ID_DIGITS ? BREAKPAD_ID_DIGITS : COMPARED_DIGITS;
    return span_equal(span_first(a, digits), span_first(b, digits));
}

bool build_id_is_valid(struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!span_find(SPAN("0123456789abcdef"), text.data[i]))
            return false;
    return text.size > 2;
}

static struct span take_aligned(struct span *notes, size_t size)
{
    struct span taken = span_first(*notes, size);
    *notes = span_skip(*notes, (taken.size + NOTE_ALIGNMENT - 1) / NOTE_ALIGNMENT * NOTE_ALIGNMENT);
    return taken;
}

void build_id_from_notes(struct span notes, struct buffer *out)
{
    for (Elf32_Nhdr header; notes.size >= sizeof header;) {
        memcpy(&header, take_aligned(&notes, sizeof header).data, sizeof header);
        struct span name = take_aligned(&notes, header.n_namesz);
        struct span content = take_aligned(&notes, header.n_descsz);
        if (header.n_type == NT_GNU_BUILD_ID && span_equal(name, SPAN("GNU\0"))) {
            build_id_describe(content, out);
            return;
        }
    }
}

void build_id_add_path(struct span text, struct buffer *out)
{
    buffer_add_text(out, "/.build-id/");
    buffer_add(out, span_first(text, 2));
    buffer_add_char(out, '/');
    buffer_add(out, span_skip(text, 2));
}

void build_id_add_cache_folder(struct span text, const char *symfs, struct buffer *out)
{
    buffer_add(out, span_of(symfs ? symfs : getenv("HOME")));
    buffer_add_text(out, "/.debug");
    build_id_add_path(span_first(text, COMPARED_DIGITS), out);
}
