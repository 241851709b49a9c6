/* A pane of lines of text: help, details, source, or a menu. */
#pragma once

#include "tui/screen/panes/pane.h"

struct page_line {
    char *lead, *text; /* safe to show; only the text scrolls sideways */
    enum role lead_role, role;
    char *value; /* of a menu: what choosing the line sets `setting` to */
    enum setting_id setting;
    uint32_t number; /* of source: the line in the file */
    bool has_cost;
};

struct page {
    struct pane pane;
    char *title;
    ARRAY(struct page_line) lines;
    enum action opener; /* pressed again, it closes the page */
    bool is_menu;       /* it takes only the room that it needs */
    size_t scroll;      /* sideways, in cells */
    char *path;         /* of source that was found */
    size_t hottest;     /* of source: an index into the lines */
};

/* The title and the texts of lines are copied and made safe. */
struct page *page_new(enum action opener, const char *title);
void page_free(struct page *page);

/* The result is valid until the next line is added. */
struct page_line *page_add(struct page *page, enum role lead_role, struct span lead, enum role role,
                           struct span text);

/* Adds text that may take several lines of the screen, each indented as far as the lead. */
void page_add_wrapped(struct page *page, enum role lead_role, struct span lead, enum role role,
                      struct span text);

/* Ends the adding of lines, and selects one if there are so many. */
void page_start_at(struct page *page, size_t index);
