/* What clicks, drags and the wheel do. */
#pragma once

#include "tui/screen/browser.h"
#include "tui/screen/terminal/terminal.h"

void mouse_handle(struct browser *browser, struct event event);
