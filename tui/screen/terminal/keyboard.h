/* What curses reads, as events. */
#pragma once

#include "tui/screen/terminal/terminal.h"

void keyboard_start(void);

/* Never waits: EVENT_NONE if nothing has arrived. */
struct event keyboard_read(void);
