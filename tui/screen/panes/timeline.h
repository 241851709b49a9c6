/* The timeline view: lanes over the range, and below them the flame chart of one. Its tree is a
 * top-down view that is never drawn. The selected row of that and the cursor follow each other, so
 * that every command for a row works on a box. */
#pragma once

#include "tui/screen/scene.h"

/* Whether the view is on the screen, and not covered by callers. */
static inline bool timeline_pane_is_shown(const struct scene *scene)
{
    return scene->spec.settings.view == VIEW_TIMELINE && !scene->spec.subject;
}

/* Brings the cursor and the selected row together. The rest holds only after that. */
void timeline_pane_settle(const struct scene *scene);

struct axis timeline_pane_axis(const struct scene *scene);
const struct chart *timeline_pane_chart(const struct scene *scene);

/* NULL if the cursor is where the lane has no samples, or adrift. */
const struct chart_box *timeline_pane_box(const struct scene *scene);

/* Of that box, or of the gap. */
struct interval timeline_pane_extent(const struct scene *scene);

/* Puts the cursor in the middle of some columns. */
void timeline_pane_point(const struct scene *scene, struct column_range columns, uint32_t level);

/* How many lanes are in sight. The line after them describes the box, and the chart follows. */
uint32_t timeline_pane_lane_lines(const struct scene *scene);

void timeline_pane_draw(const struct browser *browser, struct pane *pane);
