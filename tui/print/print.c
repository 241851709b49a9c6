#include "tui/print/print.h"

#include <strings.h>

#include "model/filter/pattern.h"
#include "tui/messages.h"
#include "tui/print/gate.h"
#include "tui/print/report.h"
#include "tui/session.h"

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
    [FORMAT_PPROF] = {write_pprof, ".pprof .pb.gz .pb .prof .pprof.gz", false, {0}},
    [FORMAT_SVG] = {write_svg, ".svg", false, {.percent = 0.02L}},
};

static bool has_extension(struct span path, const char *extensions)
{
    for (struct span rest = span_of(extensions); rest.size;) {
        struct span extension = span_take_word(&rest);
        if (path.size >= extension.size &&
            strncasecmp(span_end(path) - extension.size, extension.data, extension.size) == 0)
            return true;
    }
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
        return error_set(error, "--peek is printed as text, json or csv, not as %s",
                         format_names[format]);
    if (options->kind == VIEW_FLAME && format != FORMAT_SVG &&
        settings_demands(settings, SETTING_VIEW))
        return error_set(error, "the flame view is printed as svg, not as %s",
                         format_names[format]);
    bool keeps_kind = traits->is_table || (format == FORMAT_SVG && options->kind == VIEW_BOTTOM_UP);
    if (settings->peek)
        options->kind = VIEW_FLAT;
    else if (!keeps_kind || options->kind == VIEW_FLAME)
        options->kind = VIEW_TOP_DOWN;
    if (!settings_has(settings, SETTING_TIME_THRESHOLD))
        options->thresholds.time = traits->thresholds.time;
    if (!settings_has(settings, SETTING_PERCENT_THRESHOLD) && options->kind != VIEW_FLAT)
        options->thresholds.percent = traits->thresholds.percent;
    return true;
}

static bool would_replace_any(const char *path, struct text_list inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (output_would_replace(path, inputs.items[i]))
            return true;
    return false;
}

bool print_open_output(const struct settings *settings, struct output *output, struct error *error)
{
    const char *path = settings->output;
    if (path &&
        (would_replace_any(path, settings->files) || would_replace_any(path, settings->binaries)))
        return error_set(error, "%s is one of the inputs, and would be lost: print to another file",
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

bool print_with_command(const struct settings *settings, struct profile *loaded,
                        struct profile *projected, const char *command,
                        const struct progress *progress, struct error *error)
{
    enum format format = print_format(settings);
    struct view_options options;
    if (!session_view_options(settings, loaded, &options, error) ||
        !suit_format(settings, format, &options, error))
        return false;
    struct output output;
    struct report report = {
        .settings = settings, .output = &output, .view = view_new(projected, &options, error)};
    if (report.view && settings->peek)
        report.peeked =
            pattern_match(settings->peek, projected->symbols, MATCH_FUNCTIONS, NULL, error);
    bool printed = report.view && (!settings->peek || report.peeked) &&
                   write_report(&report, format, command, progress, error);
    free(report.peeked);
    view_free(report.view);
    return printed;
}

bool print_profile(const struct settings *settings, struct profile *loaded,
                   struct profile *projected, struct error *error)
{
    return print_with_command(settings, loaded, projected, NULL, NULL, error);
}

static void check_peek(const char *pattern, const struct symbols *symbols, struct buffer *warnings)
{
    bool *matches = pattern_match(pattern, symbols, MATCH_FUNCTIONS, NULL, &(struct error){0});
    if (matches && !memchr(matches, true, symbols->functions.count))
        buffer_printf(warnings, "peek '%s' matches nothing\n", pattern);
    free(matches);
}

/* pprof adds up the sites of a function by itself, and needs them for its cost by line. */
static struct profile *project_for_format(struct settings settings, struct profile *loaded,
                                          struct buffer *warnings, struct error *error)
{
    if (print_format(&settings) == FORMAT_PPROF && !loaded->repeats_siblings &&
        !settings_demands(&settings, SETTING_DEDUP))
        settings.dedup = false;
    return session_project(&settings, loaded, NULL, warnings, error);
}

enum exit_status print_run(const struct settings *settings)
{
    struct error error = {0};
    struct buffer warnings = {0};
    struct profile *loaded = session_load(settings, NULL, &error);
    struct profile *projected =
        loaded ? project_for_format(*settings, loaded, &warnings, &error) : NULL;
    enum exit_status status = STATUS_ERROR;
    if (projected && gate_is_asked(settings))
        status = gate_print(settings, loaded, projected, &error);
    else if (projected && print_profile(settings, loaded, projected, &error))
        status = STATUS_OK;

    if (status == STATUS_ERROR) {
        message_error(&error);
        if (loaded && loaded->origin.incomplete)
            message_origin(&loaded->origin);
    } else {
        if (settings->peek)
            check_peek(settings->peek, loaded->symbols, &warnings);
        if (loaded->origin.estimate && print_format(settings) == FORMAT_TRACEPROF)
            buffer_add_text(&warnings, "this tree is an estimate from a call graph\n");
        message_warnings(buffer_span(&warnings));
        if (message_origin(&loaded->origin) == STATUS_INCOMPLETE)
            status = STATUS_INCOMPLETE;
    }
    buffer_free(&warnings);
    profile_release(projected);
    profile_release(loaded);
    return status;
}
