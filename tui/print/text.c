/* --format text: an aligned table for people. */
#include "model/base/text.h"
#include "model/view/values.h"
#include "tui/print/report.h"
#include "tui/table/fields.h"
#include "tui/table/heading.h"
#include "tui/table/labels.h"
#include "tui/table/shorten.h"

#define ELLIPSIS "..."

enum {
    GAP = 2,
    MARK_WIDTH = 2,
    INDENT = 2,
    MOST_INDENTED_LEVELS = 40, /* deeper rows give their depth as a number */
    WIDEST_ALIGNED_NAME = 72,
    LEAST_NAME_WIDTH = 40,
};

struct table {
    const struct report *report;
    struct buffer *out;
    struct fields fields;
    size_t columns; /* of the terminal, or 0 if lines may be of any length */
    size_t name_width, place_width;
    uint32_t indented_levels, repeat_threshold;
    bool colored, has_rows;
    struct buffer cell, prefix, suffix;
};

static const char *const tone_colors[] = {
    [TONE_PLAIN] = "", [TONE_WORSE] = "31", [TONE_BETTER] = "34", [TONE_NOISE] = "2"};

static void add_colored(struct table *table, struct span text, const char *color)
{
    bool colored = table->colored && color[0] && text.size;
    if (colored)
        buffer_printf(table->out, "\033[%sm", color);
    buffer_add(table->out, text);
    if (colored)
        buffer_add_text(table->out, "\033[m");
}

static void pad(struct buffer *out, size_t used, size_t width)
{
    buffer_repeat(out, ' ', width - MIN(used, width));
}

static void end_line(struct buffer *out)
{
    out->size = span_trim_end(buffer_span(out)).size;
    buffer_add_char(out, '\n');
}

static struct span cell_text(struct table *table, const struct field *field,
                             const struct report_row *row)
{
    table->cell.size = 0;
    field_add_text(&table->cell, field, row->view, row->row, false);
    return buffer_span(&table->cell);
}

static struct span place_text(struct table *table, const struct report_row *row)
{
    table->cell.size = 0;
    label_add_place(&table->cell, row->view->profile->symbols, row->row->source.frame, false);
    return buffer_span(&table->cell);
}

/* Fills the prefix, the cell and the suffix with the indent, the name and the remarks. */
static void gather_name(struct table *table, const struct report_row *row)
{
    static const char *const arrows[] = {"", "", "<- ", "-> "};
    uint32_t depth = row->row->depth;
    table->prefix.size = table->cell.size = table->suffix.size = 0;
    buffer_repeat(&table->prefix, ' ', (size_t)MIN(depth, table->indented_levels) * INDENT);
    if (depth > table->indented_levels)
        buffer_printf(&table->prefix, "[%u] ", depth);
    buffer_add_text(&table->prefix, arrows[row->relation]);
    label_add_name(&table->cell, row->view, row->row);
    label_add_remarks(&table->suffix, row->view, row->row, table->repeat_threshold);
}

static void measure_row(void *context, const struct report_row *row)
{
    struct table *table = context;
    for (struct field *field = table->fields.items;
         field < table->fields.items + table->fields.count; field++) {
        unsigned width = (unsigned)text_width(cell_text(table, field, row));
        field->width = MAX(field->width, width);
    }
    size_t place_width = text_width(place_text(table, row));
    table->place_width = MAX(table->place_width, place_width);
    gather_name(table, row);
    size_t name_width =
        table->prefix.size + text_width(buffer_span(&table->cell)) + table->suffix.size;
    table->name_width = MAX(table->name_width, name_width);
}

static void fit_terminal(struct table *table)
{
    size_t room = table->columns - MIN(table->columns, MARK_WIDTH);
    size_t least = MIN(table->name_width, MIN(LEAST_NAME_WIDTH, table->columns / 2));
    fields_fit(&table->fields, room - MIN(room, least), GAP);
    room -= fields_width(&table->fields, GAP);
    uint32_t threshold = label_repeat_threshold(table->report->settings, &table->fields);
    if (threshold != table->repeat_threshold) { /* without the Calls column, names are longer */
        table->repeat_threshold = threshold;
        report_visit(table->report, measure_row, table);
    }
    if (room < MIN(table->name_width, WIDEST_ALIGNED_NAME) + GAP + table->place_width)
        table->place_width =
            room >= least + GAP + 16 ? MIN(table->place_width, (room - least - GAP) / 2 + 8) : 0;
    room -= table->place_width ? table->place_width + GAP : 0;
    table->name_width = MIN(table->name_width, room);
    table->indented_levels =
        (uint32_t)MIN(MOST_INDENTED_LEVELS, table->name_width < room ? room : room / 2 / INDENT);
}

static const char *name_title(const struct table *table)
{
    const struct view *view = table->report->view;
    return view->method->splits_samples ? view->method->title : label_title_of_rows(view->profile);
}

static void lay_out(struct table *table)
{
    table->fields = fields_for(table->report->view, false);
    for (size_t i = 0; i < table->fields.count; i++)
        table->fields.items[i].width = (unsigned)strlen(table->fields.items[i].title);
    table->name_width = strlen(name_title(table));
    table->indented_levels = MOST_INDENTED_LEVELS;
    table->repeat_threshold = label_repeat_threshold(table->report->settings, &table->fields);
    report_visit(table->report, measure_row, table);
    if (table->place_width)
        table->place_width = MAX(table->place_width, strlen("Where"));
    if (table->columns)
        fit_terminal(table);
    else
        table->name_width = MIN(table->name_width, WIDEST_ALIGNED_NAME);
}

static void add_heading(struct table *table)
{
    struct heading heading = heading_new(table->report->settings, table->report->view);
    size_t used = 0;
    for (size_t i = 0; i < heading.items.count; i++) {
        const struct heading_item *item = &heading.items.items[i];
        struct span text =
            text_head(span_of(item->text), table->columns ? table->columns : SIZE_MAX);
        bool wraps = table->columns && used + GAP + text_width(text) > table->columns;
        if (used)
            buffer_add_text(table->out, wraps ? "\n" : "  ");
        used = (wraps || !used ? 0 : used + GAP) + text_width(text);
        add_colored(table, text,
                    item->role == HEADING_ALARM   ? "1;31"
                    : item->role == HEADING_FILES ? "1"
                                                  : "");
    }
    buffer_add_text(table->out, "\n\n");
    heading_free(&heading);
}

static void add_titles(struct table *table)
{
    struct buffer titles = {0};
    buffer_repeat(&titles, ' ', MARK_WIDTH);
    for (size_t i = 0; i < table->fields.count; i++)
        buffer_printf(&titles, "%*s%*s", (int)table->fields.items[i].width,
                      table->fields.items[i].title, GAP, "");
    buffer_printf(&titles, "%-*s%s", (int)table->name_width + GAP, name_title(table),
                  table->place_width ? "Where" : "");
    add_colored(
        table,
        span_first(span_trim_end(buffer_span(&titles)), table->columns ? table->columns : SIZE_MAX),
        "1");
    buffer_add_char(table->out, '\n');
    buffer_free(&titles);
}

/* Returns the cells used. */
static size_t add_name(struct table *table, const struct report_row *row)
{
    gather_name(table, row);
    size_t start = table->out->size;
    size_t width = table->columns ? table->name_width : SIZE_MAX;
    struct span prefix = span_first(buffer_span(&table->prefix), width);
    struct span suffix =
        prefix.size + 2 * table->suffix.size <= width ? buffer_span(&table->suffix) : SPAN("");
    buffer_add(table->out, prefix);
    shorten_name(table->out, buffer_span(&table->cell), width - prefix.size - suffix.size,
                 ELLIPSIS);
    buffer_add(table->out, suffix);
    return text_width(span_skip(buffer_span(table->out), start));
}

static void add_place(struct table *table, const struct report_row *row)
{
    struct span place = place_text(table, row);
    if (text_width(place) > table->place_width) {
        add_colored(table, SPAN(ELLIPSIS), "2");
        place = text_tail(place, table->place_width - strlen(ELLIPSIS));
    }
    add_colored(table, place, "2");
}

static void add_row(void *context, const struct report_row *row)
{
    struct table *table = context;
    if (row->relation == RELATION_FUNCTION && table->has_rows)
        buffer_add_char(table->out, '\n');
    table->has_rows = true;
    bool is_hot = view_is_top_down(row->view) && !profile_is_diff(row->view->profile) &&
                  row_is_hot(row->view, row->row);
    add_colored(table, is_hot ? SPAN("*") : SPAN(" "), is_hot ? "31" : "");
    buffer_add_char(table->out, ' ');
    for (const struct field *field = table->fields.items;
         field < table->fields.items + table->fields.count; field++) {
        struct span text = cell_text(table, field, row);
        pad(table->out, text_width(text), field->width);
        add_colored(table, text,
                    table->colored ? tone_colors[field_tone(field, row->view, row->row)] : "");
        buffer_repeat(table->out, ' ', GAP);
    }
    size_t used = add_name(table, row);
    if (table->place_width) {
        pad(table->out, used, table->name_width);
        buffer_repeat(table->out, ' ', GAP);
        add_place(table, row);
    }
    end_line(table->out);
}

static bool wants_color(const struct report *report)
{
    if (report->settings->color != COLOR_MODE_AUTO)
        return report->settings->color == COLOR_MODE_ALWAYS;
    const char *terminal = getenv("TERM");
    return output_columns(report->output) && !span_of(getenv("NO_COLOR")).size && terminal &&
           strcmp(terminal, "dumb") != 0;
}

bool write_text(const struct report *report, struct error *error)
{
    (void)error;
    struct table table = {
        .report = report,
        .out = &report->output->text,
        .columns = output_columns(report->output),
        .colored = wants_color(report),
    };
    lay_out(&table);
    add_heading(&table);
    add_titles(&table);
    report_visit(report, add_row, &table);
    buffer_free(&table.cell);
    buffer_free(&table.prefix);
    buffer_free(&table.suffix);
    return true;
}
