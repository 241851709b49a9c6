/* Drawing the timeline view: the scale, the lanes, a line on the selected box, and the chart. */
#include "model/base/text.h"
#include "tui/screen/browser.h"
#include "tui/screen/panes/flame_colors.h"
#include "tui/screen/panes/timeline.h"
#include "tui/screen/time_cells.h"
#include "tui/table/shorten.h"

enum { LEAST_TICK_WIDTH = 10, LEAST_NAMED_WIDTH = 4, NUMBERS_WIDTH = 52 };
enum { ROUNDS_TO_NOTHING = 2000 }; /* one part in so many is 0.0% */

uint32_t timeline_pane_lane_lines(const struct scene *scene)
{
    size_t room = (size_t)MAX((scene->trees[TREE_MAIN]->pane.height - 1) * 2 / 5, 1);
    return (uint32_t)MIN(overview_lanes(scene->overview)->list.count, room);
}

/* Three digits, or as many as it takes to tell it from a moment that is `grain` later. */
static void add_moment(struct buffer *out, int64_t time, int64_t grain)
{
    int64_t power = 1;
    while (power <= MIN(grain, time / 100) / 10)
        power *= 10;
    time_range_add_moment(out, saturating_sum(time, power / 2) / power * power);
}

static void draw_scale(const struct scene *scene, const struct pane *pane)
{
    struct axis axis = timeline_pane_axis(scene);
    struct buffer text = {0};
    size_t lanes = overview_lanes(scene->overview)->list.count;
    if (lanes > 1)
        buffer_printf(&text, "%u of %zu", scene->overview->cursor.lane + 1, lanes);
    struct pen pen = pane_title_pen(pane);
    time_cells_draw_name(&pen, ROLE_TITLE, buffer_span(&text));
    int64_t step = axis_step(axis, LEAST_TICK_WIDTH), end = interval_end(axis.shown);
    for (int64_t time = saturating_sum(axis.shown.start, (step - axis.shown.start % step) % step);
         time < end; time = saturating_sum(time, step)) {
        int column = time_cells_left() + axis_column(axis, time);
        text.size = 0;
        buffer_add_text(&text, canvas_glyphs()->box_edge);
        time_range_add_moment(&text, time);
        if (column < pen.column || column + (int)text_width(buffer_span(&text)) > pen.end)
            continue;
        pen.column = column;
        pen_write(&pen, ROLE_TEXT, buffer_span(&text));
    }
    buffer_free(&text);
}

static struct style style_of_cell(const struct overview *overview, const struct activity *bars,
                                  const struct activity_cell *cell)
{
    bool is_lit = cell->marked.running > 0 || cell->marked.off_cpu > 0;
    struct style style = overview->highlight.search ? canvas_style(is_lit ? ROLE_HOT : ROLE_FAINT)
                         : time_cells_is_off_cpu(cell->all, bars)
                             ? canvas_style(ROLE_TEXT)
                             : flame_bar_style(overview->timeline->profile->symbols, cell->hottest);
    style.emphasis |= is_lit || !overview->marks ? 0 : EMPHASIS_DIM;
    return style;
}

/* The first item to show, so that the selected one is in sight and no room is wasted. */
static uint32_t scrolled(uint32_t first, uint32_t selected, uint32_t count, uint32_t room)
{
    first = MIN(first, selected);
    first = selected >= first + room ? selected + 1 - MAX(room, 1) : first;
    return MIN(first, count - MIN(count, room));
}

/* Shortened together, so that they stay apart. The caller frees their texts and the list. */
static struct short_name *name_lanes(struct overview *overview, uint32_t rows)
{
    const struct lane *lanes = overview_lanes(overview)->list.items + overview->cursor.first_lane;
    struct short_name *names = xmalloc(rows, sizeof *names);
    char **wholes = xmalloc(rows, sizeof *wholes);
    struct buffer name = {0};
    for (uint32_t row = 0; row < rows; row++, name.size = 0) {
        lane_add_name(&name, overview->timeline, &lanes[row]);
        wholes[row] = text_safe_copy(buffer_span(&name));
        names[row] = (struct short_name){span_of(wholes[row]), time_cells_name_width()};
    }
    shorten_names(names, rows, canvas_glyphs()->ellipsis);
    for (uint32_t row = 0; row < rows; row++)
        free(wholes[row]);
    free(wholes);
    buffer_free(&name);
    return names;
}

static void draw_lanes(const struct scene *scene, int top, uint32_t rows)
{
    struct overview *overview = scene->overview;
    struct time_cursor *cursor = &overview->cursor;
    const struct lanes *lanes = overview_lanes(overview);
    cursor->first_lane =
        scrolled(cursor->first_lane, cursor->lane, (uint32_t)lanes->list.count, rows);
    const struct activity *bars = overview_bars(overview, timeline_pane_axis(scene), rows);
    struct short_name *names = name_lanes(overview, rows);
    for (uint32_t row = 0; row < rows; row++) {
        struct pen pen = pen_at(top + (int)row);
        pen.selected = cursor->first_lane + row == cursor->lane;
        pen_say(&pen, ROLE_TEXT, pen.selected ? canvas_glyphs()->pointer : " ");
        time_cells_draw_short_name(&pen, ROLE_GROUP, buffer_span(&names[row].text));
        buffer_free(&names[row].text);
        pen.selected = false;
        const struct activity_cell *cells = activity_row(bars, row);
        for (int column = 0; column < bars->request.axis.columns; column++) {
            const char *glyph = time_cells_glyph(cells[column].all, bars);
            pen_paint(&pen,
                      glyph ? style_of_cell(overview, bars, &cells[column])
                            : canvas_style(ROLE_TEXT),
                      span_of(glyph ? glyph : " "));
        }
    }
    free(names);
}

static void add_name(struct buffer *out, const struct scene *scene, function_id function, int width)
{
    struct buffer safe = {0};
    text_add_safe(&safe, function_name(scene->shown->symbols, function));
    shorten_name(out, buffer_span(&safe), (size_t)MAX(width, 0), canvas_glyphs()->ellipsis);
    buffer_free(&safe);
}

/* The words between a name and a duration. */
static void add_connective(struct buffer *out, const struct scene *scene,
                           const struct chart_box *box)
{
    struct extent extent = box ? overview_extent(scene->overview, box) : (struct extent){0};
    buffer_add_text(out, box && box->is_off_cpu ? " off the CPU" : "");
    if (extent.others <= extent.own / ROUNDS_TO_NOTHING && !(box && box->is_several)) {
        buffer_add_text(out, " for ");
        return;
    }
    amount whole = MAX((amount)extent.time.duration, (amount)extent.own + (amount)extent.others);
    buffer_add_text(out, box->is_several ? ", several calls, for " : " for ");
    units_add_share(out, 100 * (amount)extent.own / whole);
    buffer_add_text(out, "% of ");
}

static const char *filling_of(const struct chart_box *box, bool is_idle)
{
    if (box->is_off_cpu)
        return canvas_glyphs()->off_cpu;
    if (!chart_box_is_solid(box))
        return canvas_glyphs()->mixed;
    return canvas_colors() || is_idle ? " " : "_";
}

static void draw_numbers(const struct scene *scene, int line)
{
    const struct chart_box *box = timeline_pane_box(scene);
    struct pen pen = pen_at(line);
    pen.column = 1;
    if (scene->overview->cursor.is_adrift) {
        pen_say(&pen, ROLE_WARNING, "Too short to draw: narrow the range to where it is lit");
        return;
    }
    struct buffer text = {0};
    if (box)
        add_name(&text, scene, box->function, MAX(pen.end - NUMBERS_WIDTH, pen.end / 3));
    pen_write(&pen, ROLE_TITLE, box ? buffer_span(&text) : SPAN("No samples"));
    struct interval extent = timeline_pane_extent(scene);
    text.size = 0;
    add_connective(&text, scene, box);
    units_add_readable(&text, (amount)extent.duration, UNIT_NANOSECONDS);
    buffer_add_text(&text, " from ");
    add_moment(&text, extent.start, extent.duration / 100);
    if (box && scene->overview->cursor.first_level)
        buffer_printf(&text, ", level %u", box->level);
    pen_write(&pen, ROLE_TEXT, buffer_span(&text));
    buffer_free(&text);
}

static void draw_box(const struct scene *scene, const struct chart_box *box, int line)
{
    const struct glyphs *glyphs = canvas_glyphs();
    const struct symbols *symbols = scene->shown->symbols;
    bool is_idle = symbols->functions.items[box->function].flags & FUNCTION_IDLE;
    struct pen pen = pen_at(line);
    pen.column = time_cells_left() + box->start;
    pen.end = MIN(pen.end, time_cells_left() + box->end);
    pen.selected = box == timeline_pane_box(scene);
    struct buffer label = {0};
    buffer_add_text(&label, pen.selected ? glyphs->pointer : glyphs->box_edge);
    if (box->end - box->start >= LEAST_NAMED_WIDTH)
        add_name(&label, scene, box->function, box->end - box->start - 1);
    for (size_t width = text_width(buffer_span(&label)); width < pen_room(&pen); width++)
        buffer_add_text(&label, filling_of(box, is_idle));
    bool is_match = scene->search && scene->search->functions[box->function];
    pen_paint(&pen,
              is_match                     ? canvas_style(ROLE_MATCH)
              : is_idle || box->is_off_cpu ? canvas_style(ROLE_FAINT)
              : scene->search              ? flame_neutral_style()
                                           : flame_function_style(symbols, box->function),
              buffer_span(&label));
    buffer_free(&label);
}

static void scroll_chart(const struct scene *scene, uint32_t room)
{
    struct time_cursor *cursor = &scene->overview->cursor;
    const struct chart_box *box = timeline_pane_box(scene);
    uint32_t levels = timeline_pane_chart(scene)->levels, level = box ? box->level : 0;
    /* A level on either side of the cursor is kept in sight. */
    cursor->first_level = scrolled(cursor->first_level, level + 1, levels, room);
    cursor->first_level = scrolled(cursor->first_level, level - (level > 0), levels, room);
    cursor->first_level = scrolled(cursor->first_level, level, levels, room);
}

static void draw_chart(const struct scene *scene, int top, uint32_t room)
{
    const struct time_cursor *cursor = &scene->overview->cursor;
    const struct chart *chart = timeline_pane_chart(scene);
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const struct chart_box *box = &chart->boxes.items[i];
        if (box->level >= cursor->first_level && box->level - cursor->first_level < room)
            draw_box(scene, box, top + (int)(box->level - cursor->first_level));
    }
    if (!room || cursor->is_adrift || timeline_pane_box(scene))
        return;
    struct column_range gap = chart_run_at(chart, axis_column(chart->axis, cursor->time), 0);
    struct pen pen = pen_at(top);
    pen.column = time_cells_left() + gap.start;
    pen.selected = true;
    pen_say(&pen, ROLE_TEXT, canvas_glyphs()->pointer);
    pen_pad(&pen, time_cells_left() + gap.end);
}

void timeline_pane_draw(const struct browser *browser, struct pane *pane)
{
    const struct scene *scene = browser->scene;
    int lanes = (int)timeline_pane_lane_lines(scene);
    if (!lanes || !pane->height) {
        tree_draw_emptiness(browser, (struct tree *)pane);
        return;
    }
    uint32_t room = (uint32_t)MAX(pane->height - lanes - 1, 0);
    scroll_chart(scene, room);
    draw_scale(scene, pane);
    draw_lanes(scene, pane->top, (uint32_t)lanes);
    draw_numbers(scene, lanes < pane->height ? pane->top + lanes : -1);
    draw_chart(scene, pane->top + lanes + 1, room);
}
