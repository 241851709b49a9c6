/* The foot of the screen. A line of -1 draws nothing. */
#pragma once

#include "tui/screen/browser.h"

/* The stack of the selected row, or as much of its end as fits. */
void foot_draw_stack(const struct browser *browser, int line);

/* The message ends on this line. A long one takes some lines above it too. */
int foot_message_lines(const struct browser *browser, int line);
void foot_draw_message(const struct browser *browser, int line);

/* The keys that are most useful now. */
void foot_draw_hints(const struct browser *browser, int line);
