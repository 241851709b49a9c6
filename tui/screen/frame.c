#include "tui/screen/frame.h"

#include "tui/screen/foot.h"
#include "tui/screen/header.h"
#include "tui/screen/panes/code.h"
#include "tui/screen/panes/details.h"
#include "tui/screen/panes/timeline.h"
#include "tui/screen/strip.h"

/* From so many lines on there is room for each part. */
enum {
    LINES_FOR_HEADING = 3,
    LINES_FOR_STATUS = 5,
    LINES_FOR_HINTS = 7,
    LINES_FOR_TABS = 9,
    LINES_FOR_EACH_MORE_HEADING = 10,
    LINES_FOR_STRIP = 14,
    MOST_PANES = 3,
};

struct layout {
    int heading_lines;
    int tabs, strip, status, hints; /* the line of each, or -1 */
    struct pane *panes[MOST_PANES];
    size_t pane_count;
};

static void place(struct layout *layout, struct pane *pane, int top, int lines)
{
    pane->has_title = lines > 1;
    pane->top = top + pane->has_title;
    pane->height = lines - pane->has_title;
    if (pane->line == PANE_MIDDLE)
        pane->line = pane->height / 2;
    layout->panes[layout->pane_count++] = pane;
}

static void place_panes(struct layout *layout, struct browser *browser, int top, int lines)
{
    struct overlay *below =
        browser->overlay ? browser->overlay : (struct overlay *)browser->details;
    int taken = !below                      ? 0
                : below->wanted_lines       ? MIN((int)below->wanted_lines, lines - lines / 3)
                : below == browser->overlay ? lines
                                            : lines / 2;
    if (below)
        place(layout, &below->pane, top + lines - taken, taken);
    lines -= taken;
    struct tree **trees = browser->scene->trees;
    if (!lines)
        return;
    if (!trees[TREE_CALLERS] || lines < 4) {
        place(layout, &browser_tree(browser)->pane, top, lines);
        return;
    }
    place(layout, &trees[TREE_CALLERS]->pane, top, lines - lines / 2);
    place(layout, &trees[TREE_CALLEES]->pane, top + lines - lines / 2, lines / 2);
}

static int last_message_line(bool has_prompt)
{
    return canvas_lines() - 1 - (has_prompt || canvas_lines() >= LINES_FOR_HINTS);
}

static struct layout lay_out(struct browser *browser, bool has_prompt)
{
    int lines = canvas_lines(), top = 0, end = lines;
    struct layout layout = {.tabs = -1, .strip = -1, .status = -1, .hints = -1};
    if (lines >= LINES_FOR_HEADING)
        top = layout.heading_lines =
            MIN(header_heading_lines(browser), 1 + lines / LINES_FOR_EACH_MORE_HEADING);
    if (lines >= LINES_FOR_TABS)
        layout.tabs = top++;
    if (lines >= LINES_FOR_STRIP && strip_is_shown(browser->scene)) {
        layout.strip = top;
        top += STRIP_LINES;
    }
    if (lines >= LINES_FOR_HINTS || (has_prompt && lines > 1))
        layout.hints = --end;
    if (lines >= LINES_FOR_STATUS)
        layout.status = --end;
    /* The panes give way to a message, so that it cannot cover the selection. */
    end = MIN(end, last_message_line(has_prompt) + 1 - browser->message_lines);
    place_panes(&layout, browser, top, MAX(end - top, 1));
    return layout;
}

void frame_lay_out(struct browser *browser)
{
    browser->message_lines = foot_message_lines(browser, last_message_line(false));
    lay_out(browser, false);
    if (timeline_pane_is_shown(browser->scene))
        timeline_pane_settle(browser->scene);
}

void frame_draw(struct browser *browser, bool hints)
{
    if (timeline_pane_is_shown(browser->scene))
        timeline_pane_settle(browser->scene);
    if (!hints)
        overview_highlight(browser->scene); /* a search is lit as it is typed */
    if (browser->details && !browser->details_have_focus) {
        page_free(browser->details);
        browser->details = details_page(browser->scene);
    }
    browser->message_lines = foot_message_lines(browser, last_message_line(!hints));
    struct layout layout = lay_out(browser, !hints);
    canvas_clear();
    header_draw_heading(browser, layout.heading_lines);
    header_draw_tabs(browser, layout.tabs);
    if (layout.strip >= 0)
        strip_draw(browser->scene, browser->drag.covered, layout.strip);
    for (size_t i = 0; i < layout.pane_count; i++)
        layout.panes[i]->kind->draw(browser, layout.panes[i]);
    if (hints)
        foot_draw_hints(browser, layout.hints);
    if (browser->message.size)
        foot_draw_message(browser, last_message_line(!hints));
    else if (code_pane_of(browser))
        code_pane_draw_status(code_pane_of(browser), layout.status);
    else
        foot_draw_stack(browser, layout.status);
}

struct pane *frame_pane_at(struct browser *browser, int line)
{
    struct layout layout = lay_out(browser, false);
    for (size_t i = 0; i < layout.pane_count; i++) {
        struct pane *pane = layout.panes[i];
        if (line >= pane->top - pane->has_title && line < pane->top + pane->height)
            return pane;
    }
    return NULL;
}

bool frame_has_strip_at(struct browser *browser, int line)
{
    int top = lay_out(browser, false).strip;
    return top >= 0 && line >= top && line < top + STRIP_LINES;
}

enum action frame_tab_at(struct browser *browser, int line, int column)
{
    return line == lay_out(browser, false).tabs ? header_tab_at(browser, column) : ACTION_NONE;
}
