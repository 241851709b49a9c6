/* What keys and clicks do in the timeline view. */
#include "tui/screen/panes/timeline.h"

#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/flame_colors.h"
#include "tui/screen/time_cells.h"

static int cursor_column(const struct scene *scene)
{
    return axis_column(timeline_pane_axis(scene), scene->overview->cursor.time);
}

static void point_at_box(const struct scene *scene, const struct chart_box *box)
{
    timeline_pane_point(scene, (struct column_range){box->start, box->end}, box->level);
}

static void point_at_column(const struct scene *scene, int column, uint32_t level)
{
    timeline_pane_point(scene, (struct column_range){column, column + 1}, level);
}

/* The level stays, so that passing a shallow stack does not lose it. */
static void go_sideways(const struct scene *scene, bool right)
{
    const struct chart *chart = timeline_pane_chart(scene);
    uint32_t level = scene->overview->cursor.level;
    struct column_range run = chart_run_at(chart, cursor_column(scene), level);
    int next = right ? run.end : run.start - 1;
    if (next >= 0 && next < chart->axis.columns)
        run = chart_run_at(chart, next, level);
    timeline_pane_point(scene, run, level);
}

static void go_to_callee(const struct scene *scene)
{
    const struct chart *chart = timeline_pane_chart(scene);
    const struct chart_box *box = timeline_pane_box(scene), *best = NULL;
    uint32_t parent = box ? (uint32_t)(box - chart->boxes.items) : NO_BOX;
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const struct chart_box *child = &chart->boxes.items[i];
        if (child->parent == parent &&
            (!best || child->end - child->start > best->end - best->start))
            best = child;
    }
    const struct chart_box *below =
        box ? chart_box_at(chart, cursor_column(scene), box->level + 1) : NULL;
    if (below != box)
        point_at_column(scene, cursor_column(scene), below->level);
    else if (best)
        point_at_box(scene, best);
}

static void go_to_caller(const struct scene *scene)
{
    const struct chart_box *box = timeline_pane_box(scene);
    point_at_column(scene, cursor_column(scene), box && box->level ? box->level - 1 : 0);
}

/* Every wait ends in the scheduler, so what says most is the call that went into the kernel. */
static const struct chart_box *cause_of_wait(const struct scene *scene, const struct chart_box *box)
{
    const struct chart_box *boxes = timeline_pane_chart(scene)->boxes.items;
    while (box->parent != NO_BOX && boxes[box->parent].is_off_cpu &&
           flame_is_of_system(scene->shown->symbols, box->function))
        box = &boxes[box->parent];
    return box;
}

static void go_to_longest(const struct scene *scene, size_t rank)
{
    const struct chart *chart = timeline_pane_chart(scene);
    rank = chart_longest(chart, rank) ? rank : 0;
    const struct chart_box *box = chart_longest(chart, rank);
    if (box)
        point_at_box(scene, cause_of_wait(scene, box));
    scene->overview->cursor.next_longest = rank + 1;
}

/* A lane that did nothing at the cursor's time is entered where it did most. */
static void change_lane(const struct scene *scene, int64_t by)
{
    struct time_cursor *cursor = &scene->overview->cursor;
    int64_t last = (int64_t)overview_lanes(scene->overview)->list.count - 1;
    cursor->lane = (uint32_t)MAX(MIN(cursor->lane + by, last), 0);
    point_at_column(scene, cursor_column(scene), cursor->level);
    if (!timeline_pane_box(scene))
        go_to_longest(scene, 0);
}

static bool move_among_lanes(const struct scene *scene, enum action action)
{
    int64_t page = MAX(timeline_pane_lane_lines(scene), 1), half = (page + 1) / 2;
    const int64_t steps[ACTION_COUNT] = {
        [ACTION_NEXT_SIBLING] = 1, [ACTION_PREVIOUS_SIBLING] = -1, [ACTION_PAGE_DOWN] = page,
        [ACTION_PAGE_UP] = -page,  [ACTION_HALF_PAGE_DOWN] = half, [ACTION_HALF_PAGE_UP] = -half,
        [ACTION_LAST] = INT32_MAX, [ACTION_FIRST] = -INT32_MAX,
    };
    if (steps[action])
        change_lane(scene, steps[action]);
    return steps[action] != 0;
}

static void select_extent(struct browser *browser)
{
    const struct scene *scene = browser->scene;
    if (scene->overview->cursor.is_adrift)
        browser_say(browser, ROLE_WARNING, "select a box first");
    else
        select_range(browser, timeline_pane_extent(scene));
}

/* The hot path passes over the box that the cursor is on already. */
static void follow_longest(const struct scene *scene)
{
    const struct chart_box *before = timeline_pane_box(scene);
    go_to_longest(scene, scene->overview->cursor.next_longest);
    if (timeline_pane_box(scene) == before)
        go_to_longest(scene, scene->overview->cursor.next_longest);
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    (void)pane;
    const struct scene *scene = browser->scene;
    switch (action) {
    case ACTION_OPEN:
    case ACTION_CLOSE:
        go_sideways(scene, action == ACTION_OPEN);
        return true;
    case ACTION_DOWN:
        go_to_callee(scene);
        return true;
    case ACTION_UP:
        go_to_caller(scene);
        return true;
    case ACTION_HOT_PATH:
        follow_longest(scene);
        return true;
    case ACTION_TOGGLE:
    case ACTION_ZOOM:
        select_extent(browser);
        return true;
    default:
        return move_among_lanes(scene, action);
    }
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    (void)pane;
    const struct scene *scene = browser->scene;
    struct time_cursor *cursor = &scene->overview->cursor;
    int lanes = (int)timeline_pane_lane_lines(scene);
    if (line >= 0 && line < lanes)
        change_lane(scene, (int64_t)cursor->first_lane + line - cursor->lane);
    if (column >= time_cells_left())
        point_at_column(
            scene, MIN(column - time_cells_left(), timeline_pane_axis(scene).columns - 1),
            line > lanes ? cursor->first_level + (uint32_t)(line - lanes - 1) : cursor->level);
}

/* It has no list of rows: every move is its own. */
const struct pane_kind timeline_pane = {NULL, timeline_pane_draw, act, click};
