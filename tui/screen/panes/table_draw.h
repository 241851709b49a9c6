/* Drawing the rows of a table that are in sight. */
#pragma once

#include "tui/screen/panes/table_layout.h"

void table_draw(const struct browser *browser, struct pane *pane);
