#include "tui/annotate/annotation.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "model/base/text.h"

enum { TAB_WIDTH = 4 };

void annotation_add(struct annotation *annotation, struct code_row row)
{
    bool has_same_file =
        annotation->rows.count && span_equal(array_last(&annotation->rows).file, row.file);
    row.file = has_same_file ? array_last(&annotation->rows).file
                             : arena_copy(&annotation->texts, row.file);
    row.text = arena_copy(&annotation->texts, row.text);
    array_push(&annotation->rows, row);
}

void annotation_note(struct annotation *annotation, const char *format, ...)
{
    struct buffer note = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    text_add_safe(&safe, buffer_span(&note));
    buffer_add_char(&safe, '\n');
    if (!span_search(buffer_span(&annotation->notes), buffer_span(&safe)))
        buffer_add(&annotation->notes, buffer_span(&safe));
    buffer_free(&note);
    buffer_free(&safe);
}

/* Among instructions, a call that leads to all the cost is of less interest than the work. */
static bool is_hotter(const struct code_row *a, const struct code_row *b)
{
    if (a->kind != CODE_INSTRUCTION ||
        !a->place.cost[SIDE_NEW].self == !b->place.cost[SIDE_NEW].self)
        return costs_hottest_first(a->place.cost, b->place.cost) < 0;
    return a->place.cost[SIDE_NEW].self != 0;
}

size_t annotation_hottest(const struct annotation *annotation, uint32_t line)
{
    const struct code_row *rows = annotation->rows.items;
    size_t hottest = SIZE_MAX;
    for (size_t i = 0; i < annotation->rows.count; i++)
        if (rows[i].kind != CODE_UNPLACED && rows[i].place.function == annotation->function &&
            (!line || rows[i].place.line == line) &&
            (hottest == SIZE_MAX || is_hotter(&rows[i], &rows[hottest])))
            hottest = i;
    return hottest;
}

void annotation_free(struct annotation *annotation)
{
    array_free(&annotation->rows);
    buffer_free(&annotation->notes);
    arena_free(&annotation->texts);
}

void code_row_add_position(struct buffer *out, const struct code_row *row)
{
    if (row->kind == CODE_INSTRUCTION)
        buffer_printf(out, "%" PRIx64, row->place.address);
    else if (row->kind == CODE_SOURCE)
        buffer_printf(out, "%" PRIu32, row->place.line);
}

static void add_with_spaces_for_tabs(struct buffer *out, struct span text)
{
    size_t start = out->size;
    while (text.size) {
        text_add_safe(out, span_take_until(&text, '\t'));
        size_t column = text_width(span_skip(buffer_span(out), start));
        buffer_repeat(out, ' ', text.size ? TAB_WIDTH - column % TAB_WIDTH : 0);
    }
}

void code_row_add_text(struct buffer *out, const struct code_row *row)
{
    if (row->kind == CODE_CONTEXT) {
        text_add_safe(out, span_base_name(row->file));
        buffer_printf(out, ":%" PRIu32 "  ", row->place.line);
    }
    buffer_add_text(out, row->kind == CODE_GAP ? "..." : row->kind == CODE_INSTRUCTION ? "  " : "");
    add_with_spaces_for_tabs(out, row->kind == CODE_CONTEXT ? span_trim(row->text) : row->text);
}
