#include "tui/screen/panes/page.h"

#include "model/base/text.h"

enum { LEAST_WRAPPED_WIDTH = 10 };

static void *step(struct pane *pane, void *item, bool forward)
{
    struct page *page = (struct page *)pane;
    return pane_step_in_array(page->lines.items, page->lines.count, sizeof *page->lines.items, item,
                              forward);
}

static void draw(const struct browser *browser, struct pane *pane)
{
    struct page *page = (struct page *)pane;
    struct page_line *line = pane_settle(pane);
    for (int at = 0; line && at < pane->height; at++, line = step(pane, line, true)) {
        struct pen pen = pen_at(pane->top + at);
        pen_say(&pen, line->lead_role, line->lead);
        pen_write(&pen, line->role, overlay_scrolled(span_of(line->text), page->scroll));
    }
    struct pen pen = overlay_draw_title(browser, &page->overlay, span_of(page->title));
    if (line) {
        pen_rule(&pen, pen.end - (int)strlen(" more below -"));
        pen_say(&pen, ROLE_FAINT, " more below ");
    }
    pen_rule(&pen, pen.end);
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    (void)browser;
    if (action == ACTION_TOGGLE)
        pane_scroll(pane, pane->height);
    return action == ACTION_TOGGLE ||
           overlay_scroll_sideways(&((struct page *)pane)->scroll, action);
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    (void)browser, (void)pane, (void)line, (void)column;
}

static void free_overlay(struct overlay *overlay)
{
    page_free((struct page *)overlay);
}

struct page *page_new(enum action opener, const char *title)
{
    static const struct pane_kind kind = {step, draw, act, click};
    struct page *page = xmalloc(1, sizeof *page);
    *page = (struct page){{{&kind, .only_scrolls = true}, opener, .free = free_overlay}, title};
    return page;
}

void page_free(struct page *page)
{
    if (!page)
        return;
    for (size_t i = 0; i < page->lines.count; i++) {
        free(page->lines.items[i].lead);
        free(page->lines.items[i].text);
    }
    array_free(&page->lines);
    free(page);
}

void page_add(struct page *page, enum role lead_role, struct span lead, enum role role,
              struct span text)
{
    array_push(&page->lines,
               (struct page_line){text_safe_copy(lead), text_safe_copy(text), lead_role, role});
    page->overlay.pane.selected = page->lines.items;
}

void page_add_wrapped(struct page *page, enum role lead_role, struct span lead, enum role role,
                      struct span text)
{
    char *safe = text_safe_copy(text);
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
