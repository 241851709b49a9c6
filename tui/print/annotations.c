#include "tui/print/annotations.h"

#include "model/base/text.h"
#include "model/filter/pattern.h"
#include "model/totals.h"
#include "model/view/values.h"
#include "tui/annotate/instructions.h"
#include "tui/annotate/source.h"
#include "tui/print/record.h"
#include "tui/session.h"
#include "tui/table/fields.h"
#include "tui/table/heading.h"
#include "tui/table/labels.h"

enum { GAP = 2 };

struct printer {
    const struct print_job *job;
    enum format format;
    struct annotator annotator;
    struct view *view;
    ARRAY(struct annotation) annotations;
    struct output output;
};

struct ranked {
    function_id function;
    struct cost cost[SIDE_COUNT];
};

static int heaviest_first(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    int order = costs_hottest_first(a->cost, b->cost);
    return order ? order : COMPARE(a->function, b->function);
}

/* Starts an annotation for each of the functions that has cost, the heaviest first. */
static void choose_functions(struct printer *printer, const struct place_costs *lines)
{
    const struct profile *profile = printer->annotator.scope.profile;
    ARRAY(struct ranked) ranks = {0};
    for (size_t i = 0; i < lines->list.count; i++) {
        struct ranked rank = {lines->list.items[i].function};
        if (ranks.count && array_last(&ranks).function == rank.function)
            continue;
        for (enum side side = 0; side < profile->side_count; side++)
            rank.cost[side] =
                totals_by_function(profile, printer->annotator.metric, side)[rank.function];
        array_push(&ranks, rank);
    }
    if (ranks.count)
        qsort(ranks.items, ranks.count, sizeof *ranks.items, heaviest_first);
    uint32_t top = printer->job->settings->top;
    for (size_t i = 0; i < ranks.count && (!top || i < top); i++)
        array_push(&printer->annotations, (struct annotation){ranks.items[i].function});
    array_free(&ranks);
}

/* Instructions that cannot be had are an error only if no function has any. */
static bool annotate(struct printer *printer, const struct place_costs *lines, struct error *error)
{
    bool has_any = false;
    for (size_t i = 0; i < printer->annotations.count; i++) {
        struct annotation *annotation = &printer->annotations.items[i];
        struct error failure = {0};
        if (printer->job->settings->list)
            annotate_excerpts(&printer->annotator, place_costs_of(lines, annotation->function),
                              annotation);
        else if (!annotate_instructions(&printer->annotator, annotation, &failure))
            annotation_note(annotation, "%s", failure.message);
        has_any |= !error_is_set(&failure);
        *error = error_is_set(error) ? *error : failure;
    }
    if (has_any)
        *error = (struct error){0};
    return has_any;
}

static bool gather(struct printer *printer, struct error *error)
{
    const struct settings *settings = printer->job->settings;
    const char *pattern = settings->list ? settings->list : settings->disasm;
    bool *functions = pattern_match(pattern, printer->annotator.scope.profile->symbols,
                                    MATCH_FUNCTIONS, printer->job->progress, error);
    if (!functions)
        return false;
    struct place_costs lines =
        line_costs_new(printer->annotator.scope, printer->annotator.metric, functions);
    choose_functions(printer, &lines);
    bool is_gathered = printer->annotations.count
                           ? annotate(printer, &lines, error)
                           : error_set(error, "--%s '%s' matches no function that has cost",
                                       settings->list ? "list" : "disasm", pattern);
    array_free(&lines.list);
    free(functions);
    return is_gathered;
}

static void add_text_row(struct printer *printer, const struct fields *fields, int position_width,
                         const struct code_row *row, bool is_hottest)
{
    struct buffer *out = &printer->output.text, cell = {0};
    size_t start = out->size;
    for (size_t i = 0; i < fields->count; i++, cell.size = 0) {
        field_add_place(&cell, &fields->items[i], printer->view, &row->place, false);
        buffer_printf(out, "%*s", (int)fields->items[i].width + GAP, buffer_text(&cell));
    }
    code_row_add_position(&cell, row);
    buffer_printf(out, "%*s%*s", position_width + GAP, buffer_text(&cell), GAP, "");
    code_row_add_text(out, row);
    if (is_hottest)
        out->data[start] = '*'; /* in the gap before the first field */
    out->size = span_trim_end(buffer_span(out)).size;
    buffer_add_char(out, '\n');
    buffer_free(&cell);
}

static void add_text(struct printer *printer, const struct annotation *annotation)
{
    struct buffer *out = &printer->output.text, cell = {0};
    const struct symbols *symbols = printer->view->profile->symbols;
    buffer_add_char(out, '\n');
    text_add_safe(out, function_name(symbols, annotation->function));
    buffer_repeat(out, ' ', GAP);
    label_add_place(out, symbols, symbols->functions.items[annotation->function].frame, true);
    out->size = span_trim_end(buffer_span(out)).size;
    buffer_add_char(out, '\n');
    for (struct span notes = buffer_span(&annotation->notes); notes.size;) {
        struct span note = span_take_until(&notes, '\n');
        buffer_printf(out, "note: %.*s\n", (int)note.size, note.data);
    }

    struct fields fields = fields_for_code(printer->view);
    const char *position = printer->job->settings->list ? "Line" : "Address";
    size_t position_width = strlen(position);
    for (size_t row = 0; row < annotation->rows.count; row++) {
        for (size_t i = 0; i < fields.count; i++, cell.size = 0) {
            field_add_place(&cell, &fields.items[i], printer->view,
                            &annotation->rows.items[row].place, false);
            fields.items[i].width = MAX(fields.items[i].width, (unsigned)cell.size);
        }
        code_row_add_position(&cell, &annotation->rows.items[row]);
        position_width = MAX(position_width, cell.size);
        cell.size = 0;
    }
    for (size_t i = 0; i < fields.count && annotation->rows.count; i++)
        buffer_printf(out, "%*s", (int)fields.items[i].width + GAP, fields.items[i].title);
    if (annotation->rows.count)
        buffer_printf(out, "%*s\n", (int)position_width + GAP, position);
    size_t hottest = annotation_hottest(annotation, 0);
    for (size_t row = 0; row < annotation->rows.count; row++)
        add_text_row(printer, &fields, (int)position_width, &annotation->rows.items[row],
                     row == hottest);
    buffer_free(&cell);
}

static void write_as_text(struct printer *printer)
{
    struct buffer *out = &printer->output.text;
    struct heading heading = heading_new(printer->job->settings, printer->view);
    for (size_t i = 0; i < heading.items.count; i++)
        buffer_printf(out, "%s%s", i ? "  " : "", heading.items.items[i].text);
    buffer_add_char(out, '\n');
    heading_free(&heading);
    for (size_t i = 0; i < printer->annotations.count && output_drain(&printer->output); i++)
        add_text(printer, &printer->annotations.items[i]);
    if (printer->job->command)
        buffer_printf(out, "\n%s\n", printer->job->command);
}

static void write_as_records(struct printer *printer)
{
    struct buffer *out = &printer->output.text;
    bool has_addresses = printer->job->settings->disasm, is_first = true;
    struct record record;
    if (printer->format == FORMAT_JSON) {
        json_add_summary(out, printer->view, has_addresses ? "disasm" : "list");
        buffer_add_text(out, ",\n \"rows\": [");
    } else {
        record_fill_code(&record, printer->view, NO_FUNCTION, &(struct code_row){0}, has_addresses);
        csv_add_keys(out, &record);
    }
    for (size_t i = 0; i < printer->annotations.count && output_drain(&printer->output); i++) {
        const struct annotation *annotation = &printer->annotations.items[i];
        if (printer->job->warnings &&
            !span_search(buffer_span(printer->job->warnings), buffer_span(&annotation->notes)))
            buffer_add(printer->job->warnings, buffer_span(&annotation->notes));
        for (size_t j = 0; j < annotation->rows.count; j++) {
            const struct code_row *row = &annotation->rows.items[j];
            if (row->kind > CODE_UNPLACED)
                continue;
            record_fill_code(&record, printer->view, annotation->function, row, has_addresses);
            if (printer->format == FORMAT_JSON) {
                json_open_row(out, &record, is_first);
                buffer_add_char(out, '}');
            } else {
                csv_add_row(out, &record);
            }
            is_first = false;
        }
    }
    buffer_add_text(out, printer->format == FORMAT_JSON ? "]}\n" : "");
}

static bool check_options(const struct settings *settings, enum format format, struct error *error)
{
    const char *option = settings->list ? "--list" : "--disasm";
    if (settings->peek || (settings->list && settings->disasm) || settings_ask_for_gate(settings))
        return error_set(error, "%s prints code, and cannot be combined with %s", option,
                         settings->peek                    ? "--peek"
                         : settings_ask_for_gate(settings) ? "a budget"
                                                           : "--disasm");
    return format == FORMAT_TEXT || format == FORMAT_JSON || format == FORMAT_CSV ||
           error_set(error, "%s can be printed as text, json or csv, not as %s", option,
                     format_names[format]);
}

static bool open_view(struct printer *printer, struct error *error)
{
    const struct print_job *job = printer->job;
    struct view_options options;
    if (!session_project_sites(job->settings, job->recording, job->warnings,
                               &printer->annotator.scope, error) ||
        !session_view_options(job->settings, printer->annotator.scope.profile, &options, error))
        return false;
    options.kind = printer->annotator.scope.profile->graph ? VIEW_FLAT : VIEW_TOP_DOWN;
    printer->annotator.metric = options.metric;
    printer->view = view_new(printer->annotator.scope.profile, &options, error);
    return printer->view != NULL;
}

bool print_annotations(const struct print_job *job, struct error *error)
{
    struct printer printer = {job, print_format(job->settings),
                              .annotator = {job->settings, .is_printed = true}};
    bool is_printed = check_options(job->settings, printer.format, error) &&
                      open_view(&printer, error) && gather(&printer, error) &&
                      print_open_output(job->settings, &printer.output, error);
    if (is_printed) {
        (printer.format == FORMAT_TEXT ? write_as_text : write_as_records)(&printer);
        is_printed = output_commit(&printer.output, error);
    }
    for (size_t i = 0; i < printer.annotations.count; i++)
        annotation_free(&printer.annotations.items[i]);
    array_free(&printer.annotations);
    view_free(printer.view);
    code_cache_free(printer.annotator.binaries);
    site_scope_free(&printer.annotator.scope);
    return is_printed;
}
