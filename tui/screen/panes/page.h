/* A pane of text to read, such as help or details. */
#pragma once

#include "tui/screen/panes/overlay.h"

struct page_line {
    char *lead, *text; /* safe to show; only the text scrolls sideways */
    enum role lead_role, role;
};

struct page {
    struct overlay overlay;
    const char *title;
    ARRAY(struct page_line) lines;
    size_t scroll; /* sideways, in cells */
};

/* The title is borrowed. */
struct page *page_new(enum action opener, const char *title);
void page_free(struct page *page);

/* Both texts are made safe. The second breaks a long one into lines, at the screen's width. */
void page_add(struct page *page, enum role lead_role, struct span lead, enum role role,
              struct span text);
void page_add_wrapped(struct page *page, enum role lead_role, struct span lead, enum role role,
                      struct span text);
