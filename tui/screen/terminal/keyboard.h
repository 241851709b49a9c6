/* What curses reads, as events. */
#pragma once

#include "tui/screen/terminal/terminal.h"

/* Never waits: EVENT_NONE if nothing has arrived. */
struct event keyboard_read(void);
