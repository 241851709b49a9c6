/* Drawing source and instructions. */
#include <inttypes.h>

#include "model/base/text.h"
#include "model/view/values.h"
#include "tui/screen/browser.h"
#include "tui/screen/panes/code.h"
#include "tui/table/fields.h"
#include "tui/table/labels.h"
#include "tui/table/shorten.h"

enum { GAP = 1, LEAST_POSITION_WIDTH = 4 };

struct painter {
    const struct code_pane *code;
    const struct view *view;
    struct fields fields;
    int position_width;
    struct buffer text;
};

static void write_cell(struct pen *pen, enum role role, struct span text, int width)
{
    pen_pad(pen, pen->column + GAP + width - (int)text_width(text));
    pen_write(pen, role, text);
}

static enum role role_of_cost(const struct painter *painter, const struct field *field,
                              const struct place_cost *place)
{
    if (place->function != painter->code->spot.function)
        return ROLE_FAINT;
    if (field->kind == FIELD_DELTA)
        return view_delta(painter->view, place->cost[SIDE_OLD].total, place->cost[SIDE_NEW].total) >
                       0
                   ? ROLE_WORSE
                   : ROLE_BETTER;
    return !profile_is_diff(painter->view->profile) &&
                   row_is_hot(painter->view,
                              &(struct row){.kind = ROW_FUNCTION, .cost = {place->cost[0]}})
               ? ROLE_HOT
               : ROLE_TEXT;
}

/* Without colour too, parentheses set the costs of other functions apart. */
static void draw_row(struct painter *painter, struct pen *pen, const struct code_row *row)
{
    const struct code_pane *code = painter->code;
    struct buffer *text = &painter->text;
    bool is_own = row->place.function == code->spot.function,
         is_other = row->place.function && !is_own;
    pen_say(pen, ROLE_FAINT, is_other ? "(" : " ");
    for (size_t i = 0; i < painter->fields.count; i++) {
        const struct field *field = &painter->fields.items[i];
        text->size = 0;
        field_add_place(text, field, painter->view, &row->place, true);
        write_cell(pen, role_of_cost(painter, field, &row->place), buffer_span(text),
                   (int)field->width - (i ? 0 : GAP));
    }
    pen_say(pen, ROLE_FAINT, is_other ? ")" : " ");
    text->size = 0;
    code_row_add_position(text, row);
    bool is_target =
        row->kind == CODE_INSTRUCTION && row->place.address == code_pane_row(code)->target;
    write_cell(pen, is_target ? ROLE_MATCH : ROLE_FAINT, buffer_span(text),
               painter->position_width);
    pen_say(pen, ROLE_ACCENT, is_target || (is_own && row->place.callee) ? "> " : "  ");
    text->size = 0;
    code_row_add_text(text, row);
    pen_write(pen,
              is_own || row->kind == CODE_HEADING ? ROLE_TITLE
              : row->kind == CODE_CONTEXT         ? ROLE_SETTING
                                                  : ROLE_TEXT,
              overlay_scrolled(buffer_span(text), code->scroll));
    pen_pad(pen, pen->end);
}

static void add_function_name(struct buffer *out, const struct code_pane *code, size_t width)
{
    char *name =
        text_safe_copy(function_name(code->annotator.scope.profile->symbols, code->spot.function));
    shorten_name(out, span_of(name), width, canvas_glyphs()->ellipsis);
    free(name);
}

static void draw_title(struct painter *painter)
{
    const struct code_pane *code = painter->code;
    const struct profile *profile = code->annotator.scope.profile;
    struct pen pen = pane_title_pen(&code->overlay.pane);
    for (size_t i = 0; i < painter->fields.count; i++)
        write_cell(&pen, ROLE_TITLE, span_of(painter->fields.items[i].title),
                   (int)painter->fields.items[i].width);
    write_cell(&pen, ROLE_TITLE, code->spot.is_disassembly ? SPAN("Addr") : SPAN("Line"),
               painter->position_width + 1);
    pen_say(&pen, ROLE_TEXT, "  ");

    struct buffer place = {0};
    if (code->spot.file) {
        buffer_add_text(&place, " in ");
        text_add_safe(&place, span_base_name(symbols_string(profile->symbols, code->spot.file)));
    }
    buffer_add_text(&place, code->annotation.has_newer_source ? " (newer)" : "");
    buffer_add_text(&place, profile->origin->estimate && !profile->graph ? ", estimate" : "");
    size_t room = pen_room(&pen);
    painter->text.size = 0;
    add_function_name(&painter->text, code, room - MIN(text_width(buffer_span(&place)), room / 2));
    pen_write(&pen, ROLE_ACCENT, buffer_span(&painter->text));
    pen_write(&pen, code->annotation.has_newer_source ? ROLE_WARNING : ROLE_TITLE,
              buffer_span(&place));
    buffer_free(&place);
}

void code_pane_draw(const struct browser *browser, struct pane *pane)
{
    struct painter painter = {(struct code_pane *)pane, browser_tree(browser)->view,
                              fields_for_code(browser_tree(browser)->view), LEAST_POSITION_WIDTH};
    fields_fit(&painter.fields, (size_t)canvas_columns() * 2 / 5, GAP);
    struct code_row *first = pane_settle(pane), *row = first;
    for (int at = 0; row && at < pane->height; at++, row = pane->kind->step(pane, row, true)) {
        painter.text.size = 0;
        code_row_add_position(&painter.text, row);
        painter.position_width = MAX(painter.position_width, (int)painter.text.size);
    }
    row = first;
    for (int at = 0; row && at < pane->height; at++, row = pane->kind->step(pane, row, true)) {
        struct pen pen = pen_at(pane->top + at);
        pen.selected = row == pane->selected;
        draw_row(&painter, &pen, row);
    }
    draw_title(&painter);
    buffer_free(&painter.text);
}

void code_pane_draw_status(const struct code_pane *code, int line)
{
    const struct symbols *symbols = code->annotator.scope.profile->symbols;
    const struct place_cost *place = &code_pane_row(code)->place;
    bool is_other = place->function && place->function != code->spot.function;
    function_id named = is_other ? place->function : place->callee;
    struct pen pen = pen_at(line);
    struct buffer text = {0};
    if (code->files.list.count > 1)
        buffer_printf(&text, " Has cost in %zu files.", code->files.list.count);
    buffer_add_text(&text, !named ? " " : is_other ? " This line belongs to " : " Calls ");
    pen_write(&pen, ROLE_FAINT, buffer_span(&text));
    char *name = text_safe_copy(named ? function_name(symbols, named) : code_pane_row(code)->file);
    text.size = 0;
    if (named)
        shorten_name(&text, span_of(name), pen_room(&pen), canvas_glyphs()->ellipsis);
    pen_write(&pen, ROLE_TEXT,
              named ? buffer_span(&text) : text_tail(span_of(name), pen_room(&pen)));
    free(name);
    buffer_free(&text);
}
