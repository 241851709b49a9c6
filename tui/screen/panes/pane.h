/* A band of the screen with a title and a list. Only the visible items are ever visited. */
#pragma once

#include "config/actions.h"
#include "tui/screen/terminal/canvas.h"

struct browser;
struct pane;

/* The operations of one kind of pane. Moving and scrolling are shared. */
struct pane_kind {
    /* The item after or before this one, or NULL. From NULL, the first or the last. */
    void *(*step)(struct pane *pane, void *item, bool forward);
    void (*draw)(const struct browser *browser, struct pane *pane);
    /* Returns false for an action that it leaves to others. */
    bool (*act)(struct browser *browser, struct pane *pane, enum action action);
    /* Line -1 is the title. */
    void (*click)(struct browser *browser, struct pane *pane, int line, int column);
};

enum { PANE_MIDDLE = -1 }; /* a line to ask for before the height is known */

struct pane {
    const struct pane_kind *kind;
    int top, height; /* of the list; the title is the line above, if `has_title` */
    bool has_title;
    bool only_scrolls; /* it shows no selection, which then is its first line */
    void *selected;    /* NULL if the list is empty */
    int line;          /* of the selection, within the list's height */
};

/* Fixes the selection's line so that no room is wasted, and returns the first item in sight. */
void *pane_settle(struct pane *pane);

/* Selects an item, and scrolls only if it is out of sight. */
void pane_select(struct pane *pane, void *item);

/* Moves the selection and the list together. */
void pane_scroll(struct pane *pane, int count);

/* A `step` for items that lie in an array. */
void *pane_step_in_array(void *items, size_t count, size_t size, void *item, bool forward);

/* The item on a line, or NULL. */
void *pane_item_at(struct pane *pane, int line);

/* Offers the action to the pane's kind, then to the shared moves. False if neither knows it. */
bool pane_act(struct browser *browser, struct pane *pane, enum action action);

static inline struct pen pane_title_pen(const struct pane *pane)
{
    return pen_at(pane->has_title ? pane->top - 1 : -1);
}
