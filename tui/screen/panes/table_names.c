#include "tui/screen/panes/table_names.h"

#include "model/base/text.h"
#include "tui/screen/browser.h"
#include "tui/table/labels.h"

enum { PLACE_GAP = 2 };

static size_t room_for_name(struct row_words *words, int start, int end)
{
    size_t room = (size_t)MAX(end - start, 0), remarks = text_width(buffer_span(&words->remarks));
    return remarks > room / 2 ? room : room - remarks;
}

/* A place gives up its start, since the line and the end of the file's name tell most. */
static void fit_place(struct buffer *place, size_t width)
{
    struct span ellipsis = span_of(canvas_glyphs()->ellipsis);
    if (text_width(buffer_span(place)) <= width)
        return;
    struct buffer cut = {0};
    buffer_add(&cut, ellipsis);
    buffer_add(&cut, text_tail(buffer_span(place), width - MIN(width, text_width(ellipsis))));
    buffer_free(place);
    *place = cut;
}

static int name_start(const struct tree *tree, const struct table_layout *layout,
                      const struct row *row)
{
    return layout->name_column +
           (tree->view->method->is_list ? 0 : table_indent(tree, layout, row) + ARROW_WIDTH);
}

struct table_names table_names_new(const struct browser *browser, const struct tree *tree,
                                   const struct table_layout *layout, struct row *first)
{
    struct view *view = tree->view;
    const struct symbols *symbols = view->profile->symbols;
    const char *ellipsis = canvas_glyphs()->ellipsis;
    size_t height = (size_t)MAX(tree->pane.height, 0);
    struct table_names table = {0, xcalloc(height, sizeof *table.words),
                                xcalloc(height, sizeof *table.names)};
    int place_start = layout->place_column - PLACE_GAP;
    bool is_cramped = false;
    for (struct row *row = first; row && table.count < height; row = outline_next(view, row)) {
        struct row_words *words = &table.words[table.count++];
        label_add_name(&words->name, view, row);
        label_add_remarks(&words->remarks, view, row,
                          label_repeat_threshold(browser_settings(browser), &layout->fields));
        label_add_place(&words->place, symbols, row->source.frame, false);
        fit_place(&words->place, (size_t)MAX(canvas_columns() - layout->place_column, 0));
        int start = name_start(tree, layout, row);
        size_t room = room_for_name(words, start, place_start);
        /* A remark may say that the numbers are short, which matters more than the place. */
        is_cramped |=
            words->remarks.size && start + (int)(MIN(text_width(buffer_span(&words->name)), room) +
                                                 text_width(buffer_span(&words->remarks))) >
                                       place_start;
        table.has_places |= words->place.size > 0;
        is_cramped |= browser->full_names
                          ? text_width(buffer_span(&words->name)) > room
                          : !name_fits_readably(buffer_span(&words->name), room, ellipsis);
    }
    table.has_places &= !is_cramped;

    struct row *row = first;
    for (size_t i = 0; i < table.count; i++, row = outline_next(view, row)) {
        struct row_words *words = &table.words[i];
        uint32_t line = symbols->sites.items[row->source.frame].line;
        if (line && !table.has_places) /* it is what tells split rows apart */
            buffer_printf(&words->remarks, " :%u", line);
        table.names[i] = (struct short_name){
            buffer_span(&words->name),
            browser->full_names ? SIZE_MAX
                                : room_for_name(words, name_start(tree, layout, row),
                                                table.has_places ? place_start : canvas_columns())};
    }
    shorten_names(table.names, table.count, ellipsis);
    return table;
}

void table_names_free(struct table_names *names)
{
    for (size_t i = 0; i < names->count; i++) {
        buffer_free(&names->words[i].name);
        buffer_free(&names->words[i].remarks);
        buffer_free(&names->words[i].place);
        buffer_free(&names->names[i].text);
    }
    free(names->words);
    free(names->names);
}
