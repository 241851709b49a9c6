/* --format svg: a flame graph that needs nothing but a browser. Each frame is a small viewport
 * placed in percent, which clips its own name and follows the width of the window. */
#include <math.h>

#include "model/base/text.h"
#include "model/view/values.h"
#include "tui/export/svg_page.h"
#include "tui/output/escape.h"
#include "tui/print/report.h"
#include "tui/table/fields.h"
#include "tui/table/heading.h"
#include "tui/table/labels.h"
#include "tui/table/shorten.h"

enum { FRAME_HEIGHT = 17, LINE_HEIGHT = 18, HEADER_HEIGHT = 4 * LINE_HEIGHT + 10, MARGIN = 8 };

/* A box clips the end of its name, which tells most, so names are shortened for a narrow window. */
enum { USUAL_COLUMNS = 64, LEAST_NAME_WIDTH = 40 };

/* More frames than this would stall a browser, and no screen has the pixels for them. */
enum { MOST_FRAMES = 100000, RANKS = 1024, RANKS_PER_HALVING = 8 };

struct drawing {
    const struct report *report;
    struct buffer *out;
    amount whole;
    struct {
        size_t frames;
        uint32_t levels;
    } ranks[RANKS];
    unsigned drawn_ranks;
    bool is_cut;
    uint32_t levels;
    ARRAY(amount) next_left; /* by level: where the next frame starts */
    struct buffer name, label, numbers;
};

/* In a diff both sides count, so that what is gone is still to be seen. */
static amount width_of(const struct view *view, const struct row *row)
{
    return row_amounts(view, row, SIDE_NEW).total + row_amounts(view, row, SIDE_OLD).total;
}

static bool is_drawn(const struct report_row *row)
{
    return row->row->kind != ROW_HIDDEN && width_of(row->view, row->row) > 0;
}

/* Wide frames near the top come first, and so no frame comes before its parent. */
static unsigned rank_of(const struct drawing *drawing, const struct report_row *row)
{
    double share = (double)(width_of(row->view, row->row) / drawing->whole) / (row->row->depth + 1);
    return (unsigned)fmin(fmax(-log2(share) * RANKS_PER_HALVING, 0), RANKS - 1);
}

static void count_frame(void *context, const struct report_row *row)
{
    struct drawing *drawing = context;
    if (!is_drawn(row))
        return;
    unsigned rank = rank_of(drawing, row);
    drawing->ranks[rank].frames++;
    drawing->ranks[rank].levels = MAX(drawing->ranks[rank].levels, row->row->depth + 1);
}

static void choose_frames(struct drawing *drawing)
{
    report_visit(drawing->report, count_frame, drawing);
    for (size_t frames = 0; drawing->drawn_ranks < RANKS; drawing->drawn_ranks++) {
        frames += drawing->ranks[drawing->drawn_ranks].frames;
        drawing->is_cut = frames > MOST_FRAMES;
        if (drawing->is_cut)
            break;
        drawing->levels = MAX(drawing->levels, drawing->ranks[drawing->drawn_ranks].levels);
    }
}

static void add_fill(struct buffer *out, const struct view *view, const struct row *row)
{
    if (profile_is_diff(view->profile)) {
        enum tone tone = field_tone(&(struct field){.kind = FIELD_DELTA}, view, row);
        amount delta = view_delta(view, row->cost[SIDE_OLD].total, row->cost[SIDE_NEW].total);
        if (tone == TONE_WORSE || tone == TONE_BETTER) {
            double strength = sqrt((double)(fabsl(delta) / width_of(view, row)));
            buffer_printf(out, "hsl(%d,90%%,%.0f%%)", tone == TONE_WORSE ? 2 : 215,
                          93 - 30 * strength);
            return;
        }
    } else if (row->kind == ROW_FUNCTION) {
        const struct symbols *symbols = view->profile->symbols;
        const struct function *function = frame_function(symbols, row->source.frame);
        struct span name = symbols_string(symbols, function->name);
        struct span family =
            function->module ? span_base_name(symbols_string(symbols, function->module)) : name;
        buffer_printf(out, "hsl(%u,88%%,%u%%)",
                      (unsigned)(8 + hash_bytes(family.data, family.size) % 48),
                      (unsigned)(62 + (hash_bytes(name.data, name.size) >> 32) % 14));
        return;
    }
    buffer_add_text(out, "#dedede");
}

static void add_field(struct drawing *drawing, const char *before, struct field field,
                      const struct row *row)
{
    buffer_add_text(&drawing->numbers, before);
    field_add_text(&drawing->numbers, &field, drawing->report->view, row, false);
}

static void describe(struct drawing *drawing, const struct row *row)
{
    const struct view *view = drawing->report->view;
    drawing->numbers.size = 0;
    if (profile_is_diff(view->profile)) {
        add_field(drawing, "", (struct field){.kind = FIELD_VALUE, .side = SIDE_OLD}, row);
        add_field(drawing, " -> ", (struct field){.kind = FIELD_VALUE}, row);
        add_field(drawing, ", ", (struct field){.kind = FIELD_DELTA}, row);
        add_field(drawing, " ", (struct field){.kind = FIELD_CHANGE}, row);
        drawing->numbers.size = span_trim_end(buffer_span(&drawing->numbers)).size;
        add_field(drawing, "; self ", (struct field){.kind = FIELD_DELTA, .of_self = true}, row);
    } else {
        add_field(drawing, "", (struct field){.kind = FIELD_VALUE}, row);
        add_field(drawing, ", ", (struct field){.kind = FIELD_SHARE}, row);
        add_field(drawing, "%; self ", (struct field){.kind = FIELD_VALUE, .of_self = true}, row);
    }
    const struct function *function = frame_function(view->profile->symbols, row->source.frame);
    if (function->file || function->module) {
        buffer_add_text(&drawing->numbers, "; ");
        label_add_place(&drawing->numbers, view->profile->symbols, row->source.frame, false);
    }
}

static void add_frame(struct drawing *drawing, const struct row *row, uint32_t level)
{
    const struct view *view = drawing->report->view;
    amount left = drawing->next_left.items[level], width = width_of(view, row);
    drawing->next_left.count = level + 1;
    array_last(&drawing->next_left) += width;
    array_push(&drawing->next_left, left);

    describe(drawing, row);
    buffer_printf(drawing->out,
                  "<svg x=\"%.6f%%\" y=\"%zu\" width=\"%.6f%%\" height=\"%d\"><title>",
                  drawing->whole != 0 ? (double)(left * 100 / drawing->whole) : 0,
                  (size_t)level * FRAME_HEIGHT,
                  drawing->whole != 0 ? (double)(width * 100 / drawing->whole) : 100, FRAME_HEIGHT);
    escape_xml(drawing->out, buffer_span(&drawing->name));
    buffer_add_text(drawing->out, " (");
    escape_xml(drawing->out, buffer_span(&drawing->numbers));
    buffer_add_text(drawing->out, ")</title><rect width=\"100%\" height=\"100%\" fill=\"");
    add_fill(drawing->out, view, row);
    size_t columns = drawing->whole != 0 ? (size_t)(width / drawing->whole * USUAL_COLUMNS) : 0;
    drawing->label.size = 0;
    shorten_name(&drawing->label, buffer_span(&drawing->name), MAX(columns, LEAST_NAME_WIDTH), "…");
    if (!span_equal(buffer_span(&drawing->label), buffer_span(&drawing->name))) {
        buffer_add_text(drawing->out, "\" data-name=\"");
        escape_xml(drawing->out, buffer_span(&drawing->name));
    }
    buffer_add_text(drawing->out, "\"/><text x=\"3\" y=\"13\">");
    escape_xml(drawing->out, buffer_span(&drawing->label));
    buffer_add_text(drawing->out, "</text></svg>\n");
}

static void add_row(void *context, const struct report_row *row)
{
    struct drawing *drawing = context;
    if (!is_drawn(row) || rank_of(drawing, row) >= drawing->drawn_ranks)
        return;
    drawing->name.size = 0;
    label_add_name(&drawing->name, row->view, row->row);
    add_frame(drawing, row->row, row->row->depth + 1);
}

static void add_header(struct drawing *drawing)
{
    struct buffer *out = drawing->out;
    const struct view *view = drawing->report->view;
    buffer_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"100%%\" "
                  "height=\"%zu\">\n<style>\n%s</style>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n<text id=\"heading\" "
                  "x=\"%d\" y=\"%d\">",
                  HEADER_HEIGHT + ((size_t)drawing->levels + 1) * FRAME_HEIGHT + MARGIN, svg_style,
                  MARGIN, LINE_HEIGHT);
    struct heading heading = heading_new(drawing->report->settings, view);
    for (size_t i = 0; i < heading.items.count; i++) {
        buffer_add_text(out, i ? " | " : "");
        escape_xml(out, span_of(heading.items.items[i].text));
    }
    heading_free(&heading);
    buffer_printf(out,
                  "</text>\n<text id=\"legend\" x=\"%d\" y=\"%d\">%s Click to zoom.%s%s</text>\n",
                  MARGIN, 2 * LINE_HEIGHT,
                  view->method->goes_up ? "Callers hang below." : "Callees hang below.",
                  profile_is_diff(view->profile)
                      ? " Width is old plus new; red grew, blue shrank, grey has no clear change."
                      : "",
                  drawing->is_cut ? " The narrowest and deepest frames are left out." : "");
    buffer_printf(out,
                  "<text id=\"search\" x=\"%d\" y=\"%d\">Search (/)</text>\n"
                  "<text id=\"reset\" x=\"%d\" dx=\"96\" y=\"%d\">Reset (Esc)</text>\n"
                  "<text id=\"status\" x=\"%d\" y=\"%d\"></text>\n",
                  MARGIN, 3 * LINE_HEIGHT, MARGIN, 3 * LINE_HEIGHT, MARGIN, 4 * LINE_HEIGHT);
}

bool write_svg(const struct report *report, struct error *error)
{
    const struct metric *metric = view_metric(report->view);
    if (metric->per_node)
        return error_set(error,
                         "a flame graph cannot show '%s', which does not add up along a stack; "
                         "choose another --metric",
                         metric->name);
    if (!report_require_positive(report, "a flame graph", error))
        return false;
    const struct row *root = &report->view->root;
    struct drawing drawing = {
        .report = report, .out = &report->output->text, .whole = width_of(report->view, root)};
    choose_frames(&drawing);
    add_header(&drawing);

    buffer_printf(drawing.out, "<svg id=\"frames\" y=\"%d\">\n", HEADER_HEIGHT);
    array_push(&drawing.next_left, 0);
    buffer_add_text(&drawing.name, "all");
    add_frame(&drawing, root, 0);
    report_visit(report, add_row, &drawing);
    buffer_printf(drawing.out, "</svg>\n<script><![CDATA[\n%s]]></script>\n</svg>\n", svg_script);

    array_free(&drawing.next_left);
    buffer_free(&drawing.name);
    buffer_free(&drawing.label);
    buffer_free(&drawing.numbers);
    return true;
}
