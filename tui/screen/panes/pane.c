#include "tui/screen/panes/pane.h"

enum { MARGIN = 2 };

/* Takes up to `count` steps, back if it is negative, and returns how many there were. */
static int walk(struct pane *pane, void **item, int count)
{
    int taken = 0;
    for (void *next;
         *item && taken < abs(count) && (next = pane->kind->step(pane, *item, count > 0)); taken++)
        *item = next;
    return taken;
}

void *pane_settle(struct pane *pane)
{
    int last_line = MAX(pane->height - 1, 0);
    int wanted = pane->only_scrolls ? 0 : MIN(MAX(pane->line, 0), last_line);
    void *first = pane->selected, *last = pane->selected;
    int below = walk(pane, &last, last_line - wanted);
    pane->line = walk(pane, &first, below - last_line);
    if (pane->only_scrolls)
        pane->selected = first;
    return first;
}

/* Keeps a few items in sight beyond the selection. */
static void put_on_line(struct pane *pane, int line)
{
    int margin = MIN(MARGIN, (pane->height - 1) / 2);
    pane->line = MIN(MAX(line, margin), pane->height - 1 - margin);
}

void *pane_item_at(struct pane *pane, int line)
{
    void *item = pane_settle(pane);
    return walk(pane, &item, line) == line ? item : NULL;
}

void pane_select(struct pane *pane, void *item)
{
    void *seen = pane_settle(pane);
    int line = 0;
    while (seen != item && line < pane->height && walk(pane, &seen, 1))
        line++;
    pane->selected = item;
    put_on_line(pane, seen == item ? line : pane->height / 2);
}

void pane_scroll(struct pane *pane, int count)
{
    walk(pane, &pane->selected, count);
}

static void move_by_one(struct pane *pane, int direction)
{
    put_on_line(pane, pane->line + direction * walk(pane, &pane->selected, direction));
}

bool pane_act(struct browser *browser, struct pane *pane, enum action action)
{
    if (pane->kind->act(browser, pane, action))
        return true;
    int page = MAX(pane->height - 1, 1), half = MAX(pane->height / 2, 1);
    switch (action) {
    case ACTION_DOWN:
    case ACTION_UP:
        move_by_one(pane, action == ACTION_DOWN ? 1 : -1);
        return true;
    case ACTION_PAGE_DOWN:
    case ACTION_PAGE_UP:
        pane_scroll(pane, action == ACTION_PAGE_DOWN ? page : -page);
        return true;
    case ACTION_HALF_PAGE_DOWN:
    case ACTION_HALF_PAGE_UP:
        pane_scroll(pane, action == ACTION_HALF_PAGE_DOWN ? half : -half);
        return true;
    case ACTION_FIRST:
    case ACTION_LAST:
        pane->selected = pane->kind->step(pane, NULL, action == ACTION_FIRST);
        return true;
    default:
        return false;
    }
}

void *pane_step_in_array(void *items, size_t count, size_t size, void *item, bool forward)
{
    if (!count)
        return NULL;
    char *first = items, *last = first + (count - 1) * size, *at = item;
    if (!at)
        return forward ? first : last;
    return at == (forward ? last : first) ? NULL : forward ? at + size : at - size;
}
