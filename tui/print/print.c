#include "tui/print/print.h"

#include "model/filter/pattern.h"
#include "tui/messages.h"
#include "tui/print/annotations.h"
#include "tui/print/gate.h"
#include "tui/print/report.h"
#include "tui/session.h"

enum { MARKDOWN_ROWS = 10 };

struct format_traits {
    writer *write;
    const char *extensions;
    bool is_table;                /* it holds the rows of any view */
    struct thresholds thresholds; /* for trees, unless the user sets them */
};

static const struct format_traits formats[FORMAT_COUNT] = {
    [FORMAT_TEXT] = {write_text, ".txt", true, {.percent = 0.5L}},
    [FORMAT_JSON] = {write_json, ".json", true, {0}},
    [FORMAT_CSV] = {write_csv, ".csv", true, {0}},
    [FORMAT_FOLDED] = {write_folded, ".folded .collapsed", false, {0}},
    [FORMAT_TRACEPROF] = {write_traceprof, ".traceprof", false, {.time = 2e6L}},
    [FORMAT_PPROF] = {write_pprof, ".pprof .pb .prof", false, {0}},
    [FORMAT_SVG] = {write_svg, ".svg", false, {.percent = 0.02L}},
    [FORMAT_MARKDOWN] = {write_markdown, ".md", true, {.percent = 2}},
};

/* Extensions of formats that ncprof does not write. Any other unknown extension gets text. */
#define FOREIGN_FORMATS                                                                            \
    ".html .htm .pdf .png .jpg .jpeg .gif .dot .gv .xml .yaml .yml .tsv .xls .xlsx "               \
    ".cpuprofile .callgrind .jfr .data .speedscope.json"
#define FOREIGN_COMPRESSIONS ".xz .bz2 .lz4 .zip .7z .tar .tgz"

static bool has_extension(struct span path, const char *extensions)
{
    compression_take_extension(&path);
    for (struct span rest = span_of(extensions); rest.size;)
        if (path_take_extension(&path, span_take_word(&rest)))
            return true;
    return false;
}

/* By a flag, or by the extension of the output; else FORMAT_COUNT. */
static enum format demanded_format(const struct settings *settings)
{
    if (settings_demands(settings, SETTING_FORMAT))
        return settings->format;
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (has_extension(span_of(settings->output), formats[format].extensions))
            return format;
    return FORMAT_COUNT;
}

bool print_demands_other_format(const struct settings *settings, enum format format)
{
    return demanded_format(settings) != FORMAT_COUNT && demanded_format(settings) != format;
}

enum format print_format(const struct settings *settings)
{
    if (demanded_format(settings) != FORMAT_COUNT)
        return demanded_format(settings);
    return settings->view == VIEW_FLAME && settings_demands(settings, SETTING_VIEW)
               ? FORMAT_SVG
               : settings->format;
}

static bool suit_format(const struct settings *settings, enum format format,
                        struct view_options *options, struct error *error)
{
    const struct format_traits *traits = &formats[format];
    if (settings->peek && !traits->is_table)
        return error_set(error, "--peek can be printed as text, json, csv or markdown, not as %s",
                         format_names[format]);
    const struct view_method *method = view_methods[options->kind];
    if (method->is_flame && format != FORMAT_SVG && settings_demands(settings, SETTING_VIEW))
        return error_set(error, "the flame view can be printed only as svg, not as %s",
                         format_names[format]);
    if (method->splits_samples && !traits->is_table && settings_demands(settings, SETTING_VIEW))
        return error_set(error,
                         "the %s view can be printed as text, json, csv or markdown, not as %s",
                         view_names[options->kind], format_names[format]);
    bool keeps_kind = traits->is_table || (format == FORMAT_SVG && method->goes_up);
    if (settings->peek)
        options->kind = VIEW_FLAT;
    else if (!keeps_kind || method->is_flame)
        options->kind = VIEW_TOP_DOWN;
    if (!settings_has(settings, SETTING_TIME_THRESHOLD))
        options->thresholds.time = traits->thresholds.time;
    if (!settings_has(settings, SETTING_PERCENT_THRESHOLD) && !view_methods[options->kind]->is_list)
        options->thresholds.percent = traits->thresholds.percent;
    return true;
}

static bool would_replace_any(const char *path, struct text_list inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (destination_is(path, inputs.items[i]))
            return true;
    return false;
}

bool print_check_output(const struct settings *settings, struct error *error)
{
    const char *path = settings->output;
    bool is_input = path && (would_replace_any(path, settings->files) ||
                             would_replace_any(path, settings->binaries));
    for (enum setter setter = 0; path && setter < SET_BY_FLAG; setter++)
        is_input |= settings->file_of[setter] && destination_is(path, settings->file_of[setter]);
    if (is_input)
        return error_set(error, "%s is one of the inputs, and would be lost: print to another file",
                         path);
    if (has_extension(span_of(path), FOREIGN_COMPRESSIONS))
        return error_set(
            error, "%s names a compression that ncprof does not write: use .gz or .zst", path);
    return true;
}

bool print_open_output(const struct settings *settings, struct output *output, struct error *error)
{
    const char *path = settings->output;
    if (!print_check_output(settings, error))
        return false;
    if (has_extension(span_of(path), FOREIGN_FORMATS) &&
        !settings_demands(settings, SETTING_FORMAT))
        return error_set(error,
                         "%s names a format that ncprof does not write: use .txt, .json, .csv, "
                         ".md, .svg, .folded, .pb.gz or .traceprof",
                         path);
    return output_open(output, path, error);
}

static bool write_report(struct report *report, enum format format, const char *command,
                         const struct progress *progress, struct error *error)
{
    if (!print_open_output(report->settings, report->output, error))
        return false;
    report->output->progress = progress;
    if (!formats[format].write(report, error)) {
        output_abandon(report->output);
        return false;
    }
    if (command && format == FORMAT_TEXT)
        buffer_printf(&report->output->text, "\n%s\n", command);
    return output_commit(report->output, error);
}

static bool print_rows(const struct print_job *job, struct profile *projected, struct error *error)
{
    const struct settings *settings = job->settings;
    enum format format = print_format(settings);
    struct view_options options;
    if (!session_view_options(settings, projected, &options, error) ||
        !suit_format(settings, format, &options, error))
        return false;

    struct output output;
    struct report report = {
        .settings = settings, .output = &output, .view = view_new(projected, &options, error)};
    if (report.view && settings->peek)
        report.peeked =
            pattern_match(settings->peek, projected->symbols, MATCH_FUNCTIONS, NULL, error);
    if (report.peeked && job->warnings &&
        !memchr(report.peeked, true, projected->symbols->functions.count))
        buffer_printf(job->warnings, "peek '%s' matches nothing\n", settings->peek);
    bool printed = report.view && (!settings->peek || report.peeked) &&
                   write_report(&report, format, job->command, job->progress, error);
    free(report.peeked);
    view_free(report.view);
    return printed;
}

/* pprof adds up the sites of a function by itself, and needs them for its cost by line. A zoom
 * counts rows, so it has to see those of the screen. */
static bool keeps_sites(const struct settings *settings, const struct recording *recording)
{
    return print_format(settings) == FORMAT_PPROF && !recording->stacks.repeats_siblings &&
           !settings->zoom && !settings_demands(settings, SETTING_DEDUP);
}

/* Groups and dedup change no function's cost and no sample, so what shows only those can skip them.
 */
static bool needs_rows(const struct settings *settings)
{
    enum format format = print_format(settings);
    return settings->zoom || settings_ask_for_gate(settings) || settings->peek ||
           !formats[format].is_table || !view_methods[settings->view]->is_list;
}

/* Markdown is read where space is short, so it shows the biggest rows unless more is asked for. */
static struct settings with_format_defaults(struct settings settings)
{
    if (print_format(&settings) != FORMAT_MARKDOWN)
        return settings;
    if (!settings_demands(&settings, SETTING_VIEW) && !settings.peek)
        settings.view = VIEW_FLAT;
    if (!settings_has(&settings, SETTING_TOP))
        settings.top = MARKDOWN_ROWS;
    return settings;
}

static enum exit_status print_gate(const struct settings *settings, struct profile *projected,
                                   struct error *error)
{
    struct output output;
    struct report report = {settings, .output = &output};
    struct view_options options;
    if (print_format(settings) == FORMAT_MARKDOWN &&
        !(session_view_options(settings, projected, &options, error) &&
          suit_format(settings, FORMAT_MARKDOWN, &options, error) &&
          (report.view = view_new(projected, &options, error))))
        return STATUS_ERROR;
    enum exit_status status = gate_print(&report, projected, error);
    view_free(report.view);
    return status;
}

enum exit_status print_profile(const struct print_job *given, struct error *error)
{
    if (settings_ask_for_code(given->settings))
        return print_annotations(given, error) ? STATUS_OK : STATUS_ERROR;
    const struct settings shown = with_format_defaults(*given->settings);
    const struct print_job *job = &(struct print_job){&shown, given->recording, given->warnings,
                                                      given->command, given->progress};
    struct settings settings = shown;
    settings.dedup &= !keeps_sites(&settings, job->recording) && needs_rows(&settings);
    if (!needs_rows(&settings))
        settings_set(&settings, SETTING_MERGE_THREADS, "true", SET_BY_FLAG, error);
    struct profile *projected =
        session_project(&settings, job->recording, job->progress, job->warnings, error);
    enum exit_status status = STATUS_ERROR;
    if (projected && settings_ask_for_gate(&settings))
        status = print_gate(&shown, projected, error);
    else if (projected && print_rows(job, projected, error))
        status = STATUS_OK;
    profile_release(projected);
    return status;
}

/* A filter or a second file can turn the exact table of a call graph into an estimate. */
static bool shows_only_functions(const struct settings *settings)
{
    size_t filter_count;
    free(settings_filters(settings, &filter_count));
    return settings->view == VIEW_FLAT && !needs_rows(settings) && !filter_count &&
           settings->recursion == RECURSION_KEEP && settings->files.count == 1 &&
           settings->granularity == GRANULARITY_FUNCTION && !settings_ask_for_code(settings);
}

enum exit_status print_run(const struct settings *settings)
{
    struct error error = {0};
    struct buffer warnings = {0};
    struct recording *loaded =
        print_check_output(settings, &error)
            ? session_load_to_print(settings, shows_only_functions(settings), &error)
            : NULL;
    enum exit_status status =
        loaded ? print_profile(&(struct print_job){settings, loaded, &warnings}, &error)
               : STATUS_ERROR;

    if (status == STATUS_ERROR) {
        message_error(&error);
        if (loaded && loaded->origin.incomplete)
            message_origin(&loaded->origin);
    } else {
        if (loaded->origin.estimate && print_format(settings) == FORMAT_TRACEPROF)
            buffer_add_text(&warnings, "this tree is an estimate from a call graph\n");
        message_warnings(buffer_span(&warnings));
        if (message_origin(&loaded->origin) == STATUS_INCOMPLETE)
            status = STATUS_INCOMPLETE;
    }
    buffer_free(&warnings);
    recording_release(loaded);
    return status;
}
