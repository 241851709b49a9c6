#include "tui/screen/mouse.h"

#include "tui/screen/commands/commands.h"
#include "tui/screen/frame.h"
#include "tui/screen/panes/timeline.h"
#include "tui/screen/strip.h"
#include "tui/screen/terminal/keyboard.h"
#include "tui/screen/time_cells.h"

enum { WHEEL_LINES = 3 };

static void give_focus(struct browser *browser, const struct pane *pane)
{
    struct scene *scene = browser->scene;
    browser->details_have_focus = browser->details && pane == &browser->details->overlay.pane;
    for (enum tree_id id = 0; id < TREE_COUNT; id++)
        if (scene->trees[id] && pane == &scene->trees[id]->pane)
            scene->focus = id;
    if (browser->overlay && pane != &browser->overlay->pane)
        browser_overlay(browser, NULL);
}

static void start_drag(struct browser *browser, struct axis axis, int column, bool is_in_strip)
{
    /* The cell before the axis counts, so that its start is easy to hit. */
    if (column < time_cells_left() - 1)
        return;
    browser->drag = (struct drag){axis, column - time_cells_left(), is_in_strip};
    keyboard_follow_mouse(true);
}

/* A drag covers the columns at both its ends. */
static struct interval covered_by(struct drag drag, int column)
{
    int64_t start = axis_time(drag.axis, MIN(column, drag.column));
    return (struct interval){start, axis_time(drag.axis, MAX(column, drag.column) + 1) - start};
}

static void continue_drag(struct browser *browser, int column)
{
    struct drag *drag = &browser->drag;
    if (!drag->axis.columns)
        return;
    drag->covered = covered_by(*drag, column - time_cells_left());
    struct buffer length = {0};
    units_add_readable(&length, (amount)drag->covered.duration, UNIT_NANOSECONDS);
    browser_say(browser, ROLE_TEXT, "release to select %s", buffer_text(&length));
    buffer_free(&length);
}

/* A click in the strip moves the range there. */
static void end_drag(struct browser *browser, int column)
{
    struct drag drag = browser->drag;
    browser->drag = (struct drag){0};
    if (!drag.axis.columns)
        return;
    keyboard_follow_mouse(false);
    browser->message.size = 0;
    column -= time_cells_left();
    if (column == drag.column && !drag.is_in_strip)
        return;
    struct interval covered = covered_by(drag, column), range = covered;
    if (column == drag.column && browser_settings(browser)->times[SIDE_NEW].is_set) {
        range.duration = scene_range(browser->scene, SIDE_NEW).duration;
        range.start += (covered.duration - range.duration) / 2;
    }
    browser_overlay(browser, NULL);
    if (covered.duration)
        select_rounded_range(browser, range);
}

static void handle_in_strip(struct browser *browser, struct event event)
{
    if (event.kind == EVENT_CLICK)
        start_drag(browser, strip_axis(browser->scene), event.column, true);
    else
        commands_run(browser, event.kind == EVENT_WHEEL_UP ? ACTION_NARROW : ACTION_WIDEN);
}

static void handle_in_pane(struct browser *browser, struct pane *pane, struct event event)
{
    bool is_down = event.kind == EVENT_WHEEL_DOWN;
    give_focus(browser, pane);
    if (event.kind == EVENT_CLICK && pane->kind == &timeline_pane)
        start_drag(browser, timeline_pane_axis(browser->scene), event.column, false);
    if (event.kind == EVENT_CLICK)
        pane->kind->click(browser, pane, event.line - pane->top, event.column);
    else if (pane->kind == &timeline_pane)
        pane_act(browser, pane, is_down ? ACTION_NEXT_SIBLING : ACTION_PREVIOUS_SIBLING);
    else
        pane_scroll(pane, is_down ? WHEEL_LINES : -WHEEL_LINES);
}

void mouse_handle(struct browser *browser, struct event event)
{
    if (event.kind == EVENT_DRAG) {
        continue_drag(browser, event.column);
        return;
    }
    if (event.kind == EVENT_RELEASE) {
        end_drag(browser, event.column);
        return;
    }
    enum action tab = frame_tab_at(browser, event.line, event.column);
    struct pane *pane = frame_pane_at(browser, event.line);
    if (tab != ACTION_NONE && event.kind == EVENT_CLICK)
        commands_run(browser, tab);
    else if (frame_has_strip_at(browser, event.line))
        handle_in_strip(browser, event);
    else if (pane)
        handle_in_pane(browser, pane, event);
}
