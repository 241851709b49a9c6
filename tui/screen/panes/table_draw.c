#include "tui/screen/panes/table_draw.h"

#include <math.h>

#include "model/base/text.h"
#include "model/view/values.h"
#include "tui/screen/browser.h"
#include "tui/screen/panes/table_names.h"
#include "tui/table/labels.h"

struct painter {
    const struct browser *browser;
    const struct tree *tree;
    const struct view *view;
    struct table_layout layout;
    struct table_names names;
    struct buffer text;
};

static void write_right_aligned(struct pen *pen, enum role role, struct span text, size_t width)
{
    pen_pad(pen, pen->column + (int)(width - MIN(text_width(text), width)));
    pen_write(pen, role, text);
}

static void draw_bar(struct pen *pen, enum role role, double fraction, unsigned width)
{
    int end = pen->column + (int)width;
    for (long steps = lround(fraction * (width * BAR_STEPS)); steps > 0; steps -= BAR_STEPS)
        pen_say(pen, role, canvas_glyphs()->bar[MIN(steps, BAR_STEPS)]);
    pen_pad(pen, end);
}

static enum role role_of_cell(const struct painter *painter, const struct field *field,
                              const struct row *row, bool is_hot)
{
    if (row->kind == ROW_HIDDEN || span_equal(buffer_span(&painter->text), SPAN("0")))
        return ROLE_FAINT;
    if (is_hot && field->of_self && field->kind == FIELD_VALUE)
        return ROLE_HOT;
    return role_of_tone(field_tone(field, painter->view, row));
}

static void draw_fields(struct painter *painter, struct pen *pen, const struct row *row)
{
    const struct view *view = painter->view;
    const struct fields *fields = &painter->layout.fields;
    bool is_hot =
        view_is_top_down(view) && !profile_is_diff(view->profile) && row_is_hot(view, row);
    if (fields->count)
        pen_say(pen, is_hot ? ROLE_HOT : ROLE_TEXT, is_hot ? "*" : " ");
    for (const struct field *field = fields->items; field < fields->items + fields->count;
         field++) {
        painter->text.size = 0;
        field_add_text(&painter->text, field, view, row, true);
        if (field->kind == FIELD_BAR && row->kind != ROW_HIDDEN)
            draw_bar(pen, is_hot ? ROLE_HOT : ROLE_BAR, field_fraction(field, view, row),
                     field->width);
        else
            write_right_aligned(pen, role_of_cell(painter, field, row, is_hot),
                                buffer_span(&painter->text), field->width);
        pen_pad(pen, pen->column + painter->layout.gap);
    }
    pen_pad(pen, painter->layout.name_column);
}

/* From right to left, since a row knows its parent and not the way down to it. */
static void draw_guides(const struct painter *painter, struct pen *pen, const struct row *row)
{
    const struct glyphs *glyphs = canvas_glyphs();
    int indent = table_indent(painter->tree, &painter->layout, row), start = pen->column;
    if (row->depth > painter->tree->first_level + (uint32_t)indent) {
        pen_pad(pen, start + indent - 1);
        pen_say(pen, ROLE_FAINT, indent ? glyphs->off_right : "");
        return;
    }
    pen_pad(pen, start + indent);
    const struct row *above = row;
    for (int level = indent; level--; above = above->parent) {
        struct pen guide = *pen;
        guide.column = start + level;
        if (above == row)
            pen_say(&guide, ROLE_FAINT,
                    row_next_sibling(row) ? glyphs->branch : glyphs->last_branch);
        else if (row_next_sibling(above))
            pen_say(&guide, ROLE_FAINT, glyphs->trunk);
    }
}

static void draw_arrow(const struct painter *painter, struct pen *pen, const struct row *row)
{
    const struct glyphs *glyphs = canvas_glyphs();
    bool has_children = view_has_children(painter->view, row);
    if (has_children && !row->open)
        pen_say(pen, ROLE_TEXT, glyphs->closed);
    else if (row->depth < painter->tree->first_level)
        pen_say(pen, ROLE_FAINT, glyphs->off_left);
    else
        pen_say(pen, ROLE_FAINT, has_children ? glyphs->open : row->depth ? glyphs->leaf : " ");
    pen_say(pen, ROLE_TEXT, " ");
}

static enum role role_of_name(const struct painter *painter, const struct row *row)
{
    const struct search *search = painter->view->options.search;
    if (search && search->functions[row_function(painter->view, row)])
        return ROLE_MATCH;
    if (row->kind == ROW_GROUP || row->kind == ROW_LABEL)
        return ROLE_GROUP;
    return row->kind == ROW_FUNCTION || row->kind == ROW_SLICE ? ROLE_TEXT : ROLE_FAINT;
}

static void draw_words(const struct painter *painter, struct pen *pen, const struct row *row,
                       int line)
{
    const struct row_words *words = &painter->names.words[line];
    struct span name = buffer_span(&painter->names.names[line].text);
    int end = painter->names.has_places ? painter->layout.place_column : pen->end;
    pen_write(pen, role_of_name(painter, row),
              span_skip(name, text_head(name, painter->browser->name_scroll).size));
    if (pen->column + (int)text_width(buffer_span(&words->remarks)) <= end)
        pen_write(pen, ROLE_FAINT, buffer_span(&words->remarks));
    pen_pad(pen, end);
    pen_write(pen, ROLE_FAINT, buffer_span(&words->place));
    pen_pad(pen, pen->end);
}

static void draw_title(struct painter *painter, struct pen *pen, const char *title, bool is_sorted,
                       size_t width)
{
    const struct glyphs *glyphs = canvas_glyphs();
    const struct view_options *options = &painter->view->options;
    bool ascends = options->reverse != (options->sort == SORT_NAME);
    write_right_aligned(pen, is_sorted ? ROLE_ACCENT : ROLE_TITLE, span_of(title), width);
    pen_say(pen, ROLE_ACCENT, !is_sorted ? "" : ascends ? glyphs->ascending : glyphs->descending);
}

static void draw_titles(struct painter *painter)
{
    const struct view_options *options = &painter->view->options;
    const struct fields *fields = &painter->layout.fields;
    struct pen pen = pane_title_pen(&painter->tree->pane);
    int column = MARK_WIDTH;
    bool is_marked = false;
    for (const struct field *field = fields->items; field < fields->items + fields->count;
         field++) {
        bool is_sorted = !is_marked && field->sort == options->sort && field->side == SIDE_NEW;
        is_marked |= is_sorted;
        pen_pad(&pen, column);
        draw_title(painter, &pen, field->title, is_sorted, field->width);
        column += (int)field->width + painter->layout.gap;
    }
    pen_pad(&pen, painter->layout.name_column);
    draw_title(painter, &pen, label_title(painter->view), options->sort == SORT_NAME, 0);
    painter->text.size = 0;
    bool has_own_order = painter->view->method->splits_samples && options->sort == SORT_INPUT;
    if (!is_marked && options->sort != SORT_NAME && !has_own_order)
        buffer_printf(&painter->text, " (by %s%s)", sort_names[options->sort],
                      options->reverse ? ", reversed" : "");
    if (painter->tree->first_level)
        buffer_printf(&painter->text, " from level %u", painter->tree->first_level);
    pen_write(&pen, ROLE_FAINT, buffer_span(&painter->text));
    if (painter->names.has_places && pen.column < painter->layout.place_column) {
        pen_pad(&pen, painter->layout.place_column);
        pen_say(&pen, ROLE_TITLE, "Where");
    }
}

void table_draw(const struct browser *browser, struct pane *pane)
{
    struct tree *tree = (struct tree *)pane;
    struct painter painter = {browser, tree, tree->view, table_lay_out(tree->view)};
    struct row *row = pane_settle(pane);
    if (row)
        table_shift(tree, &painter.layout);
    else
        tree_draw_emptiness(browser, tree);
    painter.names = table_names_new(browser, tree, &painter.layout, row);
    for (int line = 0; row && line < pane->height; line++, row = outline_next(tree->view, row)) {
        struct pen pen = pen_at(pane->top + line);
        pen.selected = row == pane->selected && tree == browser_tree(browser);
        draw_fields(&painter, &pen, row);
        if (!tree->view->method->is_list) {
            draw_guides(&painter, &pen, row);
            draw_arrow(&painter, &pen, row);
        }
        draw_words(&painter, &pen, row, line);
    }
    draw_titles(&painter);
    buffer_free(&painter.text);
    table_names_free(&painter.names);
}
