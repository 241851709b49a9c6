/* The head of the screen: what is shown and in force, the views, and what a search found. */
#pragma once

#include "tui/screen/browser.h"

/* How many lines the heading would like, and drawing it in so many. */
int header_heading_lines(const struct browser *browser);
void header_draw_heading(const struct browser *browser, int lines);

void header_draw_tabs(const struct browser *browser, int line);

/* ACTION_NONE between and beyond the tabs. */
enum action header_tab_at(const struct browser *browser, int column);
