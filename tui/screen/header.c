#include "tui/screen/header.h"

#include "model/base/number.h"
#include "model/base/text.h"
#include "model/view/values.h"
#include "tui/screen/baseline.h"
#include "tui/table/heading.h"

enum { GAP = 2, WIDEST_ITEM = 48, COLUMNS_FOR_TABS_AND_SEARCH = 100 };

static const char *const tab_names[MAIN_VIEW_COUNT] = {"Top-down", "Bottom-up", "Flat",
                                                       "Flame",    "Timeline",  "Labels"};

static const enum role heading_roles[] = {
    [HEADING_ALARM] = ROLE_ERROR,    [HEADING_FILES] = ROLE_TITLE,     [HEADING_TOTAL] = ROLE_TEXT,
    [HEADING_CAVEAT] = ROLE_WARNING, [HEADING_SETTING] = ROLE_SETTING,
};

/* Draws only on the first `lines`, and returns how many there would be. */
static int flow_heading(const struct browser *browser, int lines)
{
    struct heading heading = heading_new(browser_settings(browser), browser_tree(browser)->view);
    if (baseline_scales_by_length(browser->scene))
        array_push(&heading.items, (struct heading_item){
                                       HEADING_CAVEAT, xstrdup("OLD scaled to the length of NEW")});
    const char *ellipsis = canvas_glyphs()->ellipsis;
    int line = 0, column = 1, columns = canvas_columns();
    for (size_t i = 0; i < heading.items.count; i++) {
        const struct heading_item *item = &heading.items.items[i];
        struct span whole = span_of(item->text);
        struct span text = item->role == HEADING_TOTAL
                               ? whole
                               : text_head(whole, (size_t)MAX(WIDEST_ITEM, columns / 3));
        const char *cut = text.size < whole.size ? ellipsis : "";
        int width = (int)(text_width(text) + text_width(span_of(cut)));
        if (column > 1 && column + width > columns && line + 1 != lines) {
            line++;
            column = 1;
        }
        struct pen pen = pen_at(line < lines ? line : -1);
        pen.column = column;
        pen_write(&pen, heading_roles[item->role], text);
        pen_say(&pen, heading_roles[item->role], cut);
        if (column + width > columns) {
            pen.column = MAX(columns - (int)text_width(span_of(ellipsis)), 0);
            pen_say(&pen, ROLE_WARNING, ellipsis);
        }
        column += width + GAP;
    }
    heading_free(&heading);
    return line + 1;
}

int header_heading_lines(const struct browser *browser)
{
    return flow_heading(browser, 0);
}

void header_draw_heading(const struct browser *browser, int lines)
{
    flow_heading(browser, lines);
}

static enum action action_of_view(unsigned kind)
{
    return ACTION_TOP_DOWN + kind;
}

static void add_tab(struct buffer *out, const struct browser *browser, enum view_kind kind)
{
    bool is_current = kind == browser_settings(browser)->view && !browser->scene->spec.subject;
    const struct scene *scene = browser->scene;
    if (!scene_offers_view(scene, kind))
        return;
    /* What a search found needs the room more than the other tabs need their names. */
    bool is_short = !is_current && scene->search && (scene->duration || scene->has_labels) &&
                    canvas_columns() < COLUMNS_FOR_TABS_AND_SEARCH;
    buffer_add_char(out, is_current ? '[' : ' ');
    keymap_add_names(out, browser->keymap, action_of_view(kind), 1);
    buffer_printf(out, "%s%s%c", is_short ? "" : " ", is_short ? "" : tab_names[kind],
                  is_current ? ']' : ' ');
}

static void add_findings(struct buffer *out, const struct scene *scene)
{
    const struct view *view = scene->trees[scene->focus]->view;
    if (!scene->found_functions) {
        buffer_add_text(out, "no match");
        return;
    }
    size_t count = view_is_top_down(view) ? scene->search->matching_nodes : scene->found_functions;
    buffer_add_grouped(out, (int64_t)count);
    buffer_printf(
        out, " %s, %s%.1f%%",
        view_is_top_down(view) ? (count == 1 ? "match" : "matches")
                               : (count == 1 ? "function" : "functions"),
        scene->shown->origin->estimate ? "about " : "",
        (double)view_percent(view, view_amount(view, scene->found_cost, SIDE_NEW), SIDE_NEW));
}

static void draw_findings(struct pen *pen, const struct scene *scene)
{
    struct buffer findings = {0};
    add_findings(&findings, scene);
    struct span pattern = span_of(scene->spec.search);
    span_take_prefix(&pattern, SPAN(IGNORING_CASE));
    int room = (int)pen_room(pen) - (int)findings.size - (int)strlen(" /  ");
    pattern = text_head(pattern, (size_t)MAX(room, 0));
    pen->column += room - (int)text_width(pattern);
    pen->column = MAX(pen->column, 0);
    pen_say(pen, ROLE_TEXT, " ");
    pen_say(pen, ROLE_ACCENT, "/");
    pen_write(pen, ROLE_ACCENT, pattern);
    pen_say(pen, ROLE_TEXT, " ");
    pen_write(pen, scene->found_functions ? ROLE_TEXT : ROLE_WARNING, buffer_span(&findings));
    pen_pad(pen, pen->end);
    buffer_free(&findings);
}

void header_draw_tabs(const struct browser *browser, int line)
{
    struct pen pen = pen_at(line);
    pen.column = 1;
    struct buffer tab = {0};
    for (unsigned kind = 0; kind < MAIN_VIEW_COUNT; kind++) {
        tab.size = 0;
        add_tab(&tab, browser, kind);
        pen_write(&pen, buffer_text(&tab)[0] == '[' ? ROLE_ACCENT : ROLE_FAINT, buffer_span(&tab));
    }
    buffer_free(&tab);
    if (browser->scene->spec.subject)
        pen_say(&pen, ROLE_ACCENT,
                browser->scene->shown->origin->containment ? "[Containers]" : "[Callers]");
    if (browser->scene->search)
        draw_findings(&pen, browser->scene);
}

enum action header_tab_at(const struct browser *browser, int column)
{
    struct buffer tabs = {0};
    unsigned kind = 0;
    for (; kind < MAIN_VIEW_COUNT; kind++) {
        add_tab(&tabs, browser, kind);
        if (column <= (int)text_width(buffer_span(&tabs)))
            break;
    }
    buffer_free(&tabs);
    return kind < MAIN_VIEW_COUNT ? action_of_view(kind) : ACTION_NONE;
}
