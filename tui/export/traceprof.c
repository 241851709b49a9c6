/* --format traceprof: the tree in the layout of Mercurial's traceprof, to the byte. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "loaders/syntax/traceprof_notes.h"
#include "model/base/text.h"
#include "tui/print/report.h"

enum { LOCATION_COLUMN = 48 };

struct line {
    struct row *row;
    uint32_t indent;
    bool has_siblings;
};

struct lines {
    ARRAY(struct line) list;
};

struct printer {
    struct view *view; /* by time, and without the time threshold, which untimed rows pass */
    amount time_threshold;
    metric_id calls;
    int64_t repeat_threshold;
    int width; /* of the times */
};

struct timing {
    amount nanoseconds; /* 0 if it is untimed */
    bool is_timed, is_as_read;
};

static const struct detail *find_note(const struct printer *printer, node_id node, struct span key)
{
    const struct profile *profile = printer->view->profile;
    return detail_find(details_of(&profile->details, node), profile->symbols, key);
}

static struct timing timing_of(const struct printer *printer, struct row_source source)
{
    const struct view *view = printer->view;
    int64_t total =
        view_measure(view, &(struct row){.source = source}, view->options.metric, SIDE_NEW).total;
    const struct detail *printed = find_note(printer, source.index, SPAN(TRACEPROF_PRINTED_TIME));
    if (printed && printed->weight == total)
        return (struct timing){(amount)printed->number, .is_timed = true, .is_as_read = true};
    if (!printed && find_note(printer, source.index, SPAN(TRACEPROF_UNTIMED)))
        return (struct timing){0};
    return (struct timing){metric_amount(view_metric(view), total), .is_timed = true};
}

/* A row of a report keeps its mark, since the children that decided it may not have been printed.
 */
static bool is_hot(const struct printer *printer, node_id node, struct timing timing)
{
    const struct profile *profile = printer->view->profile;
    const struct detail *hot = find_note(printer, node, SPAN(TRACEPROF_HOT));
    if (hot && timing.is_as_read && (amount)hot->weight == timing.nanoseconds &&
        (!hot->number || hot->number == hot->weight))
        return hot->number != 0;
    if (timing.nanoseconds <= (amount)TRACEPROF_HOT_MILLISECONDS * NANOSECONDS_IN_MILLISECOND)
        return false;
    amount below = 0;
    for (node_id child = node + 1; node != ROOT_NODE && child < profile->stacks.ends[node];
         child = profile->stacks.ends[child])
        below += timing_of(printer, (struct row_source){.index = child}).nanoseconds;
    return timing.nanoseconds > 2 * below;
}

static bool is_shown(const struct printer *printer, const struct row *row)
{
    if (row->kind == ROW_HIDDEN)
        return false;
    struct timing timing = timing_of(printer, row->source);
    return !timing.is_timed || fabsl(timing.nanoseconds) >= printer->time_threshold;
}

static int latest_first(const void *left, const void *right)
{
    const struct line *a = left, *b = right;
    return COMPARE(b->row->source.index, a->row->source.index);
}

static void push_children(const struct printer *printer, struct line parent, struct lines *pending)
{
    size_t first = pending->list.count;
    uint32_t child_count = view_expand(printer->view, parent.row);
    for (uint32_t i = 0; i < child_count; i++)
        if (is_shown(printer, &parent.row->children[i]))
            array_push(&pending->list, (struct line){&parent.row->children[i]});
    size_t count = pending->list.count - first;
    for (size_t i = first; i < pending->list.count; i++) {
        pending->list.items[i].has_siblings = count > 1;
        pending->list.items[i].indent = parent.indent + parent.has_siblings + (count > 1);
    }
    if (count > 1)
        qsort(pending->list.items + first, count, sizeof *pending->list.items, latest_first);
}

static struct lines list_lines(const struct printer *printer)
{
    struct lines lines = {0}, pending = {0};
    push_children(printer, (struct line){&printer->view->root}, &pending);
    while (pending.list.count) {
        struct line line = pending.list.items[--pending.list.count];
        array_push(&lines.list, line);
        push_children(printer, line, &pending);
    }
    array_free(&pending.list);
    return lines;
}

/* Times are rounded but this is not, so that 99.6 overflows its field, as in traceprof itself. */
static int width_of_times(const struct printer *printer, const struct lines *lines)
{
    amount largest = 0;
    for (size_t i = 0; i < lines->list.count; i++)
        largest = fmaxl(largest, timing_of(printer, lines->list.items[i].row->source).nanoseconds);
    return snprintf(NULL, 0, "%" PRId64, (int64_t)largest / NANOSECONDS_IN_MILLISECOND);
}

static struct span short_file_name(struct span path)
{
    struct span directories = path;
    span_take_suffix(&directories, SPAN("/__init__.py"));
    const char *slash = span_find_last(directories, '/');
    path = slash ? span_between(slash + 1, span_end(path)) : path;
    return path.size ? path : SPAN("?");
}

static void add_line(struct buffer *out, const struct printer *printer, struct line line)
{
    const struct symbols *symbols = printer->view->profile->symbols;
    struct row_source source = line.row->source;
    struct timing timing = timing_of(printer, source);
    size_t start = out->size;
    buffer_add_text(out, is_hot(printer, source.index, timing) ? "* " : "  ");
    if (timing.is_timed)
        buffer_printf(out, "%*.0Lf", printer->width,
                      timing.nanoseconds / NANOSECONDS_IN_MILLISECOND);
    else
        buffer_repeat(out, ' ', (size_t)printer->width);
    buffer_repeat(out, ' ', line.indent + 1);
    buffer_add_text(out, line.has_siblings ? "\\ " : "| ");
    text_add_safe(out, frame_name(symbols, source.frame));
    buffer_add_char(out, ' ');
    if (printer->calls != NO_METRIC) {
        int64_t calls = view_measure(printer->view, line.row, printer->calls, SIDE_NEW).self;
        if (calls >= printer->repeat_threshold)
            buffer_printf(out, "(%" PRId64 " times) ", calls);
    }
    buffer_repeat(out, ' ', LOCATION_COLUMN - MIN(out->size - start, LOCATION_COLUMN));
    text_add_safe(
        out, short_file_name(symbols_string(symbols, frame_function(symbols, source.frame)->file)));
    buffer_printf(out, ":%" PRIu32 "\n", frame_line(symbols, source.frame));
}

static void add_total(struct buffer *out, const struct printer *printer)
{
    const struct metric *time = view_metric(printer->view);
    const struct detail *wall = find_note(printer, ROOT_NODE, SPAN(TRACEPROF_WALL_TIME));
    amount total = wall ? (amount)wall->number : metric_amount(time, time->grand_total[SIDE_NEW]);
    buffer_printf(out, "Total time: %.0Lf ms\n", total / NANOSECONDS_IN_MILLISECOND);
}

static int64_t choose_repeat_threshold(const struct printer *printer,
                                       const struct settings *settings)
{
    const struct detail *least = find_note(printer, ROOT_NODE, SPAN(TRACEPROF_LEAST_COUNT));
    return least && !settings_has(settings, SETTING_REPEAT_THRESHOLD) ? least->number
                                                                      : settings->repeat_threshold;
}

static struct view *open_time_view(const struct view *given, struct error *error)
{
    struct view_options options = given->options;
    options.metric = metrics_time(&given->profile->metrics, options.metric);
    options.thresholds.time = 0;
    options.sort = SORT_TOTAL; /* which decides only what --top keeps */
    options.reverse = false;
    if (profile_is_diff(given->profile))
        error_set(error, "a traceprof report cannot show a diff; choose another --format");
    else if (options.metric == NO_METRIC)
        error_set(error, "a traceprof report shows time, and this profile has none; if it has "
                         "samples, give their length with --period, as in --period 10ms");
    else
        return view_new(given->profile, &options, error);
    return NULL;
}

bool write_traceprof(const struct report *report, struct error *error)
{
    struct printer printer = {
        .view = open_time_view(report->view, error),
        .time_threshold = report->view->options.thresholds.time,
        .calls = metrics_calls(&report->view->profile->metrics),
    };
    if (!printer.view)
        return false;
    printer.repeat_threshold = choose_repeat_threshold(&printer, report->settings);
    struct lines lines = list_lines(&printer);
    printer.width = width_of_times(&printer, &lines);
    for (size_t i = 0; i < lines.list.count && output_drain(report->output); i++)
        add_line(&report->output->text, &printer, lines.list.items[i]);
    add_total(&report->output->text, &printer);
    array_free(&lines.list);
    view_free(printer.view);
    return true;
}
