/* What curses reads, as events. */
#pragma once

#include "tui/screen/terminal/terminal.h"

void keyboard_start(void);

/* Never waits: EVENT_NONE if nothing has arrived. */
struct event keyboard_read(void);

/* Whether the mouse is reported as it moves with its button down. */
void keyboard_follow_mouse(bool follows);
