/* Selecting, moving and resizing the range of time. */
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/timeline.h"

static bool has_times(struct browser *browser)
{
    if (!browser->scene->duration)
        browser_say(browser, ROLE_WARNING, NO_TIMES_MESSAGE);
    return browser->scene->duration > 0;
}

void select_range(struct browser *browser, struct interval range)
{
    int64_t limit = browser->scene->duration;
    range = interval_fit(range, limit);
    struct settings settings = *browser_settings(browser);
    struct time_range *time = &settings.times[SIDE_NEW];
    *time = range.duration < limit ? time_range_between(range.start, interval_end(range), limit)
                                   : (struct time_range){0};
    settings.set_by[SETTING_TIME] = SET_BY_SCREEN;
    if (!time_range_equals(time, &browser_settings(browser)->times[SIDE_NEW]))
        browser_change(browser, &settings);
}

void select_rounded_range(struct browser *browser, struct interval range)
{
    int64_t limit = browser->scene->duration;
    select_range(browser, interval_round(interval_fit(range, limit), limit));
}

/* Around the cursor if there is one, else around the middle. */
static void resize_range(struct browser *browser, bool widens)
{
    const struct scene *scene = browser->scene;
    if (!has_times(browser))
        return;
    struct interval range = scene_range(scene, SIDE_NEW);
    int64_t middle = range.start + range.duration / 2;
    if (!widens && timeline_pane_is_shown(scene))
        middle = MIN(MAX(scene->overview->cursor.time, range.start), interval_end(range));
    int64_t length =
        widens ? saturating_sum(range.duration, range.duration) : MAX(range.duration / 2, 1);
    int64_t start = middle - length / 2;
    if (!widens)
        start = MIN(MAX(start, range.start), interval_end(range) - length);
    select_rounded_range(browser, (struct interval){start, length});
}

void narrow_range(struct browser *browser)
{
    resize_range(browser, false);
}

void widen_range(struct browser *browser)
{
    resize_range(browser, true);
}

/* By its own length, so that the ranges adjoin and their totals add up. */
static void move_range(struct browser *browser, int direction)
{
    if (!has_times(browser))
        return;
    struct interval range = scene_range(browser->scene, SIDE_NEW);
    if (direction < 0 ? !range.start : interval_end(range) == browser->scene->duration)
        browser_say(browser, ROLE_WARNING, "the range is already at the %s of the run",
                    direction < 0 ? "start" : "end");
    range.start += direction * range.duration;
    select_range(browser, range);
}

void move_range_earlier(struct browser *browser)
{
    move_range(browser, -1);
}

void move_range_later(struct browser *browser)
{
    move_range(browser, 1);
}

static void cut_range(struct browser *browser, bool keeps_later)
{
    const struct scene *scene = browser->scene;
    if (!timeline_pane_is_shown(scene) || scene->overview->cursor.is_adrift) {
        browser_say(browser, ROLE_WARNING, "select a box in the timeline first");
        return;
    }
    struct interval range = scene_range(scene, SIDE_NEW), box = timeline_pane_extent(scene);
    int64_t start = keeps_later ? box.start : range.start,
            end = interval_end(keeps_later ? range : box);
    select_range(browser, (struct interval){start, end - start});
}

void start_range_here(struct browser *browser)
{
    cut_range(browser, true);
}

void end_range_here(struct browser *browser)
{
    cut_range(browser, false);
}

void leave_range(struct browser *browser)
{
    struct interval range = scene_range(browser->scene, SIDE_NEW);
    int64_t limit = browser->scene->duration;
    for (size_t i = browser->undo.list.count; i--;) {
        struct interval earlier =
            time_range_interval(&browser->undo.list.items[i].before.times[SIDE_NEW], limit);
        if (earlier.duration > range.duration && earlier.start <= range.start &&
            interval_end(earlier) >= interval_end(range)) {
            select_range(browser, earlier);
            return;
        }
    }
    select_range(browser, (struct interval){0, limit});
}

void toggle_strip(struct browser *browser)
{
    if (has_times(browser))
        browser_set(browser, SETTING_STRIP, browser_settings(browser)->strip ? "false" : "true");
}
