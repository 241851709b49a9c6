#include "tui/screen/time_cells.h"

#include <math.h>

#include "model/base/text.h"
#include "tui/table/shorten.h"

enum { LEAST_LEFT = 16, MOST_LEFT = 32 };

int time_cells_left(void)
{
    return MIN(MIN(MAX(canvas_columns() / 6, LEAST_LEFT), MOST_LEFT), canvas_columns() / 3);
}

/* The last cell of a line is kept for the mark at the end of the range. */
struct axis time_cells_axis(struct interval shown)
{
    return (struct axis){shown, MAX(canvas_columns() - time_cells_left() - 1, 1)};
}

size_t time_cells_name_width(void)
{
    return (size_t)MAX(time_cells_left() - 2, 0);
}

void time_cells_draw_short_name(struct pen *pen, enum role role, struct span name)
{
    pen->column = 1;
    pen_write(pen, role, name);
    pen_pad(pen, time_cells_left() - 1);
    pen->column = time_cells_left();
}

void time_cells_draw_name(struct pen *pen, enum role role, struct span name)
{
    struct buffer safe = {0}, shortened = {0};
    text_add_safe(&safe, name);
    shorten_name(&shortened, buffer_span(&safe), time_cells_name_width(),
                 canvas_glyphs()->ellipsis);
    time_cells_draw_short_name(pen, role, buffer_span(&shortened));
    buffer_free(&safe);
    buffer_free(&shortened);
}

static double height_of(struct usage usage, const struct activity *activity)
{
    return usage.running > 0 ? usage.running / activity->peak * BAR_STEPS : 0;
}

/* A thread that sleeps still runs now and then, for too short a time to count as busy. */
bool time_cells_is_off_cpu(struct usage usage, const struct activity *activity)
{
    struct axis axis = activity->request.axis;
    return usage.off_cpu > 0 &&
           (usage.running <= 0 || (height_of(usage, activity) < 0.5 &&
                                   usage.off_cpu * axis.columns * 2 > (double)axis.shown.duration));
}

const char *time_cells_glyph(struct usage usage, const struct activity *activity)
{
    if (time_cells_is_off_cpu(usage, activity))
        return canvas_glyphs()->off_cpu;
    long height = lround(height_of(usage, activity));
    return usage.running > 0 ? canvas_glyphs()->column[MIN(MAX(height, 1), BAR_STEPS) - 1] : NULL;
}
