/* The whole screen: the header, the panes and the foot, in whatever room there is. */
#pragma once

#include "tui/screen/browser.h"

/* Draws everything, but does not show it. Without `hints`, the last line is left for a prompt. */
void frame_draw(struct browser *browser, bool hints);

/* Gives each pane its place, as drawing does. */
void frame_lay_out(struct browser *browser);

/* The pane on this line of the screen, its title included, or NULL. */
struct pane *frame_pane_at(struct browser *browser, int line);

bool frame_has_strip_at(struct browser *browser, int line);

/* The action of the tab that is at this place, or ACTION_NONE. */
enum action frame_tab_at(struct browser *browser, int line, int column);
