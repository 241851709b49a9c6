/* A pane that covers the view and takes the keys: help, a menu, source or instructions. */
#pragma once

#include "tui/screen/panes/pane.h"

struct overlay {
    struct pane pane;
    enum action opener;  /* pressed again, it closes the pane */
    size_t wanted_lines; /* 0 for all there are */
    void (*free)(struct overlay *overlay);
};

/* Draws a title in a rule. The caller may add text, and then draws the rest of the rule. */
struct pen overlay_draw_title(const struct browser *browser, const struct overlay *overlay,
                              struct span title);

/* Moves text that is wider than the pane. False for any other action. */
bool overlay_scroll_sideways(size_t *scroll, enum action action);

/* Safe text, less the cells that have been scrolled out. */
struct span overlay_scrolled(struct span text, size_t scroll);
