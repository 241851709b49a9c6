#include "tui/screen/panes/page.h"

#include "model/base/text.h"
#include "tui/screen/browser.h"

enum { SIDEWAYS_STEP = 8, LEAST_WRAPPED_WIDTH = 10 };

static char *safe_copy(struct span text)
{
    struct buffer safe = {0};
    text_add_safe(&safe, text);
    return buffer_release(&safe);
}

static void *step(struct pane *pane, void *item, bool forward)
{
    struct page *page = (struct page *)pane;
    struct page_line *line = item;
    if (!page->lines.count)
        return NULL;
    struct page_line *first = page->lines.items, *last = &array_last(&page->lines);
    if (!line)
        return forward ? first : last;
    return line == (forward ? last : first) ? NULL : line + (forward ? 1 : -1);
}

static void draw_title(const struct browser *browser, const struct page *page, bool has_more)
{
    struct pen pen = pane_title_pen(&page->pane);
    pen_rule(&pen, 1);
    pen_say(&pen, ROLE_TEXT, " ");
    pen_say(&pen, browser_pane(browser) == &page->pane ? ROLE_ACCENT : ROLE_TITLE, page->title);
    pen_say(&pen, ROLE_TEXT, " ");
    if (has_more && page->pane.only_scrolls) {
        pen_rule(&pen, pen.end - (int)strlen(" more below -"));
        pen_say(&pen, ROLE_FAINT, " more below ");
    }
    pen_rule(&pen, pen.end);
}

static void draw(const struct browser *browser, struct pane *pane)
{
    struct page *page = (struct page *)pane;
    struct page_line *line = pane_settle(pane);
    for (int at = 0; line && at < pane->height; at++, line = step(pane, line, true)) {
        struct pen pen = pen_at(pane->top + at);
        pen.selected = line == pane->selected && !pane->only_scrolls;
        struct span text = span_of(line->text);
        pen_say(&pen, line->lead_role, line->lead);
        pen_write(&pen, line->role,
                  span_skip(text, page->scroll ? text_head(text, page->scroll).size : 0));
        pen_pad(&pen, pen.end);
    }
    draw_title(browser, page, line != NULL);
}

static void choose(struct browser *browser, const struct page_line *line)
{
    browser_set(browser, line->setting, line->value);
    browser_overlay(browser, NULL);
}

static void go_to_cost(struct pane *pane, bool forward)
{
    struct page_line *line = pane->selected;
    do
        line = step(pane, line, forward);
    while (line && !line->has_cost);
    if (line)
        pane_select(pane, line);
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    struct page *page = (struct page *)pane;
    switch (action) {
    case ACTION_OPEN:
    case ACTION_NAMES_RIGHT:
        page->scroll += SIDEWAYS_STEP;
        return true;
    case ACTION_CLOSE:
    case ACTION_NAMES_LEFT:
        page->scroll -= MIN(page->scroll, SIDEWAYS_STEP);
        return true;
    case ACTION_TOGGLE:
        if (page->is_menu)
            choose(browser, pane->selected);
        else
            pane_scroll(pane, pane->height);
        return true;
    case ACTION_NEXT_SIBLING:
    case ACTION_PREVIOUS_SIBLING:
        go_to_cost(pane, action == ACTION_NEXT_SIBLING);
        return true;
    case ACTION_HOT_PATH:
        if (page->opener == ACTION_SOURCE)
            pane_select(pane, &page->lines.items[page->hottest]);
        return page->opener == ACTION_SOURCE;
    default:
        return false;
    }
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    (void)column;
    struct page_line *item = line < 0 || pane->only_scrolls ? NULL : pane_item_at(pane, line);
    if (!item)
        return;
    pane->selected = item;
    pane->line = line;
    if (((struct page *)pane)->is_menu)
        choose(browser, item);
}

static const struct pane_kind page_pane = {step, draw, act, click};

struct page *page_new(enum action opener, const char *title)
{
    struct page *page = xcalloc(1, sizeof *page);
    page->pane.kind = &page_pane;
    page->title = safe_copy(span_of(title));
    page->opener = opener;
    return page;
}

void page_free(struct page *page)
{
    if (!page)
        return;
    for (size_t i = 0; i < page->lines.count; i++) {
        free(page->lines.items[i].lead);
        free(page->lines.items[i].text);
        free(page->lines.items[i].value);
    }
    array_free(&page->lines);
    free(page->title);
    free(page->path);
    free(page);
}

struct page_line *page_add(struct page *page, enum role lead_role, struct span lead, enum role role,
                           struct span text)
{
    array_push(&page->lines, (struct page_line){safe_copy(lead), safe_copy(text), lead_role, role});
    return &array_last(&page->lines);
}

void page_add_wrapped(struct page *page, enum role lead_role, struct span lead, enum role role,
                      struct span text)
{
    char *safe = safe_copy(text);
    struct buffer indent = {0};
    buffer_repeat(&indent, ' ', text_width(lead));
    size_t width = (size_t)MAX(canvas_columns() - (int)indent.size, LEAST_WRAPPED_WIDTH);
    struct span rest = span_of(safe);
    do {
        page_add(page, lead_role, lead, role, text_take_line(&rest, width));
        lead = buffer_span(&indent);
    } while (rest.size);
    buffer_free(&indent);
    free(safe);
}

void page_start_at(struct page *page, size_t index)
{
    page->pane.selected = index < page->lines.count ? &page->lines.items[index] : NULL;
    page->pane.line = PANE_MIDDLE;
}
