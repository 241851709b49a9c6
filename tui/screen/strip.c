#include "tui/screen/strip.h"

#include "tui/screen/time_cells.h"

bool strip_is_shown(const struct scene *scene)
{
    return scene->overview && scene->spec.settings.strip;
}

struct axis strip_axis(const struct scene *scene)
{
    return time_cells_axis((struct interval){0, scene->overview->timeline->duration});
}

static struct column_range columns_of(const struct scene *scene, struct interval period)
{
    return (struct column_range){axis_column(strip_axis(scene), period.start),
                                 axis_column(strip_axis(scene), interval_end(period) - 1) + 1};
}

/* Empty if the side has no range of its own. */
static struct column_range columns_of_side(const struct scene *scene, enum side side)
{
    return scene->spec.settings.times[side].is_set ? columns_of(scene, scene_range(scene, side))
                                                   : (struct column_range){0};
}

static bool holds(struct column_range range, int column)
{
    return column >= range.start && column < range.end;
}

static void draw_ends(int line, struct column_range range, enum role role, const char ends[2])
{
    struct pen pen = pen_at(range.end ? line : -1);
    pen.column = MAX(time_cells_left() + range.start - 1, 0);
    pen_write(&pen, role, (struct span){ends, 1});
    pen.column = time_cells_left() + range.end;
    pen_write(&pen, role, (struct span){ends + 1, 1});
}

static void draw_everything(const struct scene *scene, const struct activity *activity,
                            struct interval dragged, int line)
{
    struct buffer name = {0};
    buffer_add_text(&name, "all ");
    units_add_readable(&name, (amount)activity->request.axis.shown.duration, UNIT_NANOSECONDS);
    struct pen pen = pen_at(line);
    time_cells_draw_name(&pen, ROLE_FAINT, buffer_span(&name));
    buffer_free(&name);
    struct column_range new =
        dragged.duration ? columns_of(scene, dragged) : columns_of_side(scene, SIDE_NEW),
                        old = columns_of_side(scene, SIDE_OLD);
    for (int column = 0; column < activity->request.axis.columns; column++) {
        const char *glyph = time_cells_glyph(activity->cells[column].all, activity);
        enum role role = !new.end || holds(new, column) ? ROLE_BAR : ROLE_FAINT;
        pen_say(&pen, holds(old, column) && !holds(new, column) ? ROLE_GROUP : role,
                glyph ? glyph : " ");
    }
    draw_ends(line, old, ROLE_GROUP, "{}");
    draw_ends(line, new, ROLE_ACCENT, "[]");
}

static void draw_highlight(const struct scene *scene, const struct activity *activity, int line)
{
    struct highlight highlight = scene->overview->highlight;
    struct pen pen = pen_at(line);
    time_cells_draw_name(&pen, ROLE_TEXT,
                         highlight.search ? SPAN("matches")
                         : highlight.function
                             ? function_name(scene->shown->symbols, highlight.function)
                             : SPAN(""));
    for (int column = 0; column < activity->request.axis.columns; column++) {
        const char *glyph = time_cells_glyph(activity->cells[column].marked, activity);
        pen_say(&pen, glyph ? ROLE_HOT : ROLE_TEXT, glyph ? glyph : " ");
    }
}

void strip_draw(const struct scene *scene, struct interval dragged, int line)
{
    const struct activity *activity = overview_strip(scene->overview, strip_axis(scene).columns);
    draw_everything(scene, activity, dragged, line);
    draw_highlight(scene, activity, line + 1);
}
