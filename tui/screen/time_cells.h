/* What the strip and the lanes draw alike: a name on the left, then a cell for each column. */
#pragma once

#include "model/timeline/activity.h"
#include "tui/screen/terminal/canvas.h"

/* The column of the screen at which every axis starts. */
int time_cells_left(void);

struct axis time_cells_axis(struct interval shown);

/* Writes a name that need not be safe into the room on the left, and moves on to the first cell. */
void time_cells_draw_name(struct pen *pen, enum role role, struct span name);

/* The same for a name that is safe, and no wider than this. */
void time_cells_draw_short_name(struct pen *pen, enum role role, struct span name);
size_t time_cells_name_width(void);

/* A bar for time on the CPU, a shade for time off it, or else NULL. */
const char *time_cells_glyph(struct usage usage, const struct activity *activity);

/* Whether that glyph is the shade. */
bool time_cells_is_off_cpu(struct usage usage, const struct activity *activity);
