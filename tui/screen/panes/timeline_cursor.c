/* Keeping the cursor of the timeline view and the selected row of its tree together. */
#include "model/view/carry.h"
#include "tui/screen/panes/timeline.h"
#include "tui/screen/time_cells.h"

struct axis timeline_pane_axis(const struct scene *scene)
{
    return time_cells_axis(scene_range(scene, SIDE_NEW));
}

const struct chart *timeline_pane_chart(const struct scene *scene)
{
    return overview_chart(scene->overview, timeline_pane_axis(scene));
}

const struct chart_box *timeline_pane_box(const struct scene *scene)
{
    const struct time_cursor *cursor = &scene->overview->cursor;
    const struct chart *chart = timeline_pane_chart(scene);
    return cursor->is_adrift
               ? NULL
               : chart_box_at(chart, axis_column(chart->axis, cursor->time), cursor->level);
}

struct interval timeline_pane_extent(const struct scene *scene)
{
    struct overview *overview = scene->overview;
    const struct chart_box *box = timeline_pane_box(scene);
    const struct chart *chart = timeline_pane_chart(scene);
    return box ? overview_extent(overview, box).time
               : chart_gap_extent(chart, axis_column(chart->axis, overview->cursor.time),
                                  &overview->track);
}

void timeline_pane_point(const struct scene *scene, struct column_range columns, uint32_t level)
{
    struct time_cursor *cursor = &scene->overview->cursor;
    struct axis axis = timeline_pane_axis(scene);
    int column = (columns.start + columns.end - 1) / 2;
    int64_t start = axis_time(axis, column);
    cursor->time = start + (axis_time(axis, column + 1) - start) / 2;
    cursor->level = level;
    cursor->is_adrift = false;
    cursor->next_longest = 0;
}

/* Whether a group of the timeline has the names of a row and of those above it. */
static bool is_group_of(const struct profile *selected, node_id group, const struct row *row)
{
    for (; group != ROOT_NODE && row->kind == ROW_GROUP; row = row->parent) {
        if (selected->stacks.nodes[group].frame != row->source.frame)
            return false;
        group = selected->stacks.nodes[group].parent;
    }
    return group == ROOT_NODE && row->kind == ROW_ROOT;
}

static void go_to_lane_of(struct overview *overview, const struct row *row)
{
    const struct lanes *lanes = overview_lanes(overview);
    while (row->kind != ROW_GROUP && row->kind != ROW_ROOT)
        row = row->parent;
    for (uint32_t lane = 0; lane < lanes->list.count; lane++)
        if (is_group_of(overview->selected, lanes->list.items[lane].group, row))
            overview->cursor.lane = lane;
}

/* Of the row's function, or of any if the row is a thread. */
static const struct chart_box *widest_box_of(const struct scene *scene, const struct row *row)
{
    function_id function = row_function(scene->trees[TREE_MAIN]->view, row);
    const struct chart *chart = timeline_pane_chart(scene);
    const struct chart_box *best = NULL;
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const struct chart_box *box = &chart->boxes.items[i];
        if ((row->kind != ROW_FUNCTION || box->function == function) &&
            (!best || box->end - box->start > best->end - best->start))
            best = box;
    }
    return best;
}

/* If a row that the user did not choose is too short to draw, a caller takes its place. */
static void go_to_row(const struct scene *scene, const struct row *row)
{
    go_to_lane_of(scene->overview, row);
    bool is_chosen = row != scene->trees[TREE_MAIN]->unchosen;
    const struct chart_box *box = widest_box_of(scene, row);
    while (!box && !is_chosen && row->kind == ROW_FUNCTION)
        box = widest_box_of(scene, row = row->parent);
    scene->overview->cursor.is_adrift = row->kind == ROW_FUNCTION;
    if (box)
        timeline_pane_point(scene, (struct column_range){box->start, box->end}, box->level);
}

static struct row *child_row(struct view *view, struct row *parent, function_id function)
{
    uint32_t count = outline_expand(view, parent);
    for (uint32_t i = 0; i < count; i++)
        if (row_function(view, &parent->children[i]) == function)
            return &parent->children[i];
    return NULL;
}

/* The view may lack the top of the stack, if it is zoomed or merges threads. */
static struct row *row_of_call(struct view *view, const struct profile *profile, node_id call)
{
    ARRAY(function_id) path = {0};
    for (node_id node = call; node != ROOT_NODE; node = profile->stacks.nodes[node].parent)
        array_push(&path, node_function(profile, node));
    struct row *row = &view->root;
    while (row && path.count) {
        struct row *child = child_row(view, row, path.items[--path.count]);
        row = child || row != &view->root ? child : row;
    }
    array_free(&path);
    return row && row != &view->root ? row : row_of_function(view, node_function(profile, call));
}

void timeline_pane_settle(const struct scene *scene)
{
    struct tree *tree = scene->trees[TREE_MAIN];
    struct time_cursor *cursor = &scene->overview->cursor;
    struct row *row = tree_selected(tree);
    cursor->is_adrift &= row != NULL;
    if (row && (row != tree->at_cursor || cursor->is_adrift))
        go_to_row(scene, row);
    const struct chart_box *box = timeline_pane_box(scene);
    if (!cursor->is_adrift)
        row = box ? row_of_call(tree->view, scene->overview->timeline->profile, box->last.call)
                  : NULL;
    tree->pane.selected = tree->at_cursor = row;
}
