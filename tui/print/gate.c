#include "tui/print/gate.h"

#include "config/budgets.h"
#include "config/command_line.h"
#include "model/base/text.h"
#include "tui/output/escape.h"
#include "tui/output/output.h"
#include "tui/print/culprit.h"
#include "tui/print/print.h"
#include "tui/print/verdict_text.h"
#include <stdio.h>

#define ONE_RUN_NOTE                                                                               \
    "the variation between runs was not measured; to measure it, give several runs with --vs"

static const char *const outcome_names[] = {"too-small", "ok", "within-error", "exceeded"};

static void add_line(struct buffer *out, const struct verdict *verdict, struct profile *profile)
{
    struct buffer text = {0};
    buffer_printf(&text, "%-6s", verdict_word(verdict, profile));
    verdict_add_subject(&text, verdict, profile);
    buffer_add_char(&text, ' ');
    verdict_add_numbers(&text, verdict, profile);
    text_add_safe(out, buffer_span(&text));
    text.size = 0;
    verdict_add_notes(&text, verdict, profile);
    for (struct span rest = buffer_span(&text); rest.size;) {
        buffer_add_text(out, "\n      ");
        text_add_safe(out, span_take_until(&rest, '\n'));
    }
    buffer_add_char(out, '\n');
    buffer_free(&text);
}

/* Adds the text as a code span, and empties it. */
static void add_code(struct buffer *out, struct buffer *text)
{
    struct buffer safe = {0};
    text_add_safe(&safe, buffer_span(text));
    escape_markdown(out, buffer_span(&safe));
    buffer_free(&safe);
    text->size = 0;
}

static void add_table_row(struct buffer *out, const struct verdict *verdict,
                          struct profile *profile)
{
    struct buffer text = {0}, notes = {0};
    buffer_printf(out, verdict->outcome == OUTCOME_EXCEEDED ? "| **%s** | " : "| %s | ",
                  verdict_word(verdict, profile));
    verdict_add_subject(&text, verdict, profile);
    add_code(out, &text);
    buffer_add_text(out, " | ");
    verdict_add_numbers(&text, verdict, profile);
    add_code(out, &text);
    verdict_add_notes(&notes, verdict, profile);
    for (struct span rest = buffer_span(&notes); rest.size;) {
        buffer_add_text(out, "<br>");
        buffer_add(&text, span_take_until(&rest, '\n'));
        add_code(out, &text);
    }
    buffer_add_text(out, " |\n");
    buffer_free(&text);
    buffer_free(&notes);
}

static void add_number(struct buffer *out, const char *key, amount value)
{
    buffer_printf(out, ", \"%s\": ", key);
    units_add_plain(out, value);
}

static void add_increase_members(struct buffer *out, const struct verdict *verdict,
                                 const struct profile *profile)
{
    add_number(out, "old_value", verdict->old);
    if (verdict->moved != 0)
        add_number(out, "moved", verdict->moved);
    if (!profile->averaging || verdict->outcome == OUTCOME_TOO_SMALL)
        return;
    add_number(out, "delta_low", verdict->delta - welch_margin(&verdict->runs));
    add_number(out, "delta_high", verdict->delta + welch_margin(&verdict->runs));
    if (verdict->outcome != OUTCOME_EXCEEDED)
        add_number(out, "detectable", verdict->detectable);
    if (verdict->runs_needed != 0)
        add_number(out, "runs_needed", verdict->runs_needed);
}

static void add_object(struct buffer *out, const struct verdict *verdict, struct profile *profile)
{
    const struct symbols *symbols = profile->symbols;
    buffer_add_text(out, "\n  {\"function\": ");
    if (verdict->budget->scope == BUDGET_PROFILE)
        buffer_add_text(out, "null");
    else if (verdict->small_count)
        buffer_printf(out, "\"[below min-size]\", \"functions\": %zu", verdict->small_count);
    else
        escape_json(out, symbols_string(symbols, symbols->functions.items[verdict->function].name));
    const struct function *function = &symbols->functions.items[verdict->function];
    if (function_granularity(function) == GRANULARITY_LINE)
        add_number(out, "line", function->line);
    buffer_add_text(out, ", \"metric\": ");
    escape_json(out, span_of(profile_metric(profile, verdict->metric)->name));
    buffer_printf(out, ", \"measure\": \"%s\", \"outcome\": \"%s\", \"%s\": \"",
                  verdict->budget->of_self ? "self" : "total", outcome_names[verdict->outcome],
                  verdict->of_increase ? "max-increase" : "max");
    quantity_describe(out, verdict_limit(verdict)->quantity);
    buffer_add_text(out, "\", \"value\": ");
    units_add_plain(out, verdict->new);
    if (verdict->of_increase)
        add_increase_members(out, verdict, profile);
    buffer_add_text(out, verdict->is_bound ? ", \"total_is_bound\": true" : "");
    buffer_add_text(out, ", \"path\": [");
    struct path path = culprit_path(verdict, profile);
    for (size_t i = path.frames.count; i--;) {
        escape_json(out, frame_name(symbols, path.frames.items[i]));
        buffer_add_text(out, i ? ", " : "");
    }
    buffer_add_text(out, "]}");
    array_free(&path.frames);
}

struct listing_of_settings {
    const struct settings *settings;
    struct buffer *out;
    enum format format;
    size_t count;
};

/* Filters are listed with their source, because a configuration file could hide a regression. */
static void add_setting(void *context, enum setting_id id, struct span value)
{
    struct listing_of_settings *listing = context;
    struct buffer *out = listing->out;
    enum setter setter = listing->settings->set_by[id];
    const char *file = setter < SET_BY_FLAG ? listing->settings->file_of[setter] : NULL;
    bool is_on_each_line = id == SETTING_METRIC || id == SETTING_NORMALIZE;
    if (!(setting_table[id].flags & SHAPES_VERDICTS) || (is_on_each_line && !file))
        return;
    if (listing->format == FORMAT_JSON) {
        buffer_printf(out, "%s{\"option\": \"%s\", \"value\": ", listing->count++ ? ", " : "",
                      setting_table[id].name);
        escape_json(out, value);
        buffer_add_text(out, ", \"source\": ");
        escape_json(out, span_of(file ? file : "the command line"));
        buffer_add_char(out, '}');
        return;
    }
    struct buffer line = {0};
    buffer_printf(&line, "with  --%s ", setting_table[id].name);
    command_line_add_word(&line, value);
    buffer_add_text(&line, ", from ");
    text_add_safe(&line, span_of(file ? file : "the command line"));
    (listing->format == FORMAT_MARKDOWN ? escape_markdown : buffer_add)(out, buffer_span(&line));
    buffer_add_text(out, listing->format == FORMAT_MARKDOWN ? "\n\n" : "\n");
    buffer_free(&line);
}

struct gate {
    const struct report *report;
    struct profile *profile;
    struct verdicts verdicts;
    bool is_exceeded;
    bool lacks_runs; /* it passed an increase on one run a side */
};

static void add_settings(const struct gate *gate, enum format format)
{
    const struct settings *settings = gate->report->settings;
    settings_visit_values(
        settings, add_setting,
        &(struct listing_of_settings){settings, &gate->report->output->text, format});
}

static void write_verdicts(const struct gate *gate, const char *separator,
                           void (*add)(struct buffer *out, const struct verdict *verdict,
                                       struct profile *profile))
{
    struct output *output = gate->report->output;
    for (size_t i = 0; i < gate->verdicts.list.count && output_drain(output); i++) {
        buffer_add_text(&output->text, i ? separator : "");
        add(&output->text, &gate->verdicts.list.items[i], gate->profile);
    }
}

static void write_as_text(const struct gate *gate)
{
    write_verdicts(gate, "", add_line);
    buffer_add_text(&gate->report->output->text,
                    gate->lacks_runs ? "note  " ONE_RUN_NOTE "\n" : "");
    add_settings(gate, FORMAT_TEXT);
}

static void write_as_json(const struct gate *gate)
{
    struct buffer *out = &gate->report->output->text;
    const struct profile *profile = gate->profile;
    buffer_printf(out, "{\"passed\": %s, \"complete\": %s",
                  gate->is_exceeded || profile->origin->incomplete ? "false" : "true",
                  profile->origin->incomplete ? "false" : "true");
    for (enum side side = SIDE_COUNT; profile_is_diff(profile) && side--;)
        add_number(out, side == SIDE_OLD ? "old_runs" : "runs",
                   profile->averaging ? profile->averaging->counts[side] : 1);
    buffer_add_text(out, ", \"verdicts\": [");
    write_verdicts(gate, ",", add_object);
    buffer_add_text(out, "],\n \"settings\": [");
    add_settings(gate, FORMAT_JSON);
    buffer_add_text(out, "]}\n");
}

static void write_as_markdown(const struct gate *gate)
{
    struct buffer *out = &gate->report->output->text;
    buffer_printf(out, "**%s**\n\n| Verdict | What | Numbers |\n|---|---|---|\n",
                  gate->is_exceeded ? "A budget is exceeded."
                  : gate->profile->origin->incomplete
                      ? "A profile is incomplete, so a pass cannot be trusted."
                      : "All budgets are met.");
    write_verdicts(gate, "", add_table_row);
    buffer_add_text(out, gate->lacks_runs ? "\nNote: " ONE_RUN_NOTE ".\n\n" : "\n");
    add_settings(gate, FORMAT_MARKDOWN);
    write_markdown(gate->report, &(struct error){0});
}

/* The log of a job that fails should say why, although the report went to a file. */
static void log_failures(const struct gate *gate)
{
    struct buffer text = {0};
    for (size_t i = 0; i < gate->verdicts.list.count; i++)
        if (gate->verdicts.list.items[i].outcome == OUTCOME_EXCEEDED)
            add_line(&text, &gate->verdicts.list.items[i], gate->profile);
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

static enum exit_status print_verdicts(struct gate *gate, struct error *error)
{
    for (size_t i = 0; i < gate->verdicts.list.count; i++) {
        gate->is_exceeded |= gate->verdicts.list.items[i].outcome == OUTCOME_EXCEEDED;
        gate->lacks_runs |= gate->verdicts.list.items[i].of_increase && !gate->profile->averaging;
    }
    gate->lacks_runs &= !gate->is_exceeded;
    enum format format = print_format(gate->report->settings);
    if (!print_open_output(gate->report->settings, gate->report->output, error))
        return STATUS_ERROR;
    (format == FORMAT_JSON       ? write_as_json
     : format == FORMAT_MARKDOWN ? write_as_markdown
                                 : write_as_text)(gate);
    const char *path = gate->report->settings->output;
    if (path && strcmp(path, "-") != 0)
        log_failures(gate);
    return !output_commit(gate->report->output, error) ? STATUS_ERROR
           : gate->is_exceeded                         ? STATUS_OVER_BUDGET
                                                       : STATUS_OK;
}

static bool check_request(const struct settings *settings, size_t budget_count, struct error *error)
{
    enum format format = print_format(settings);
    if (format != FORMAT_JSON && format != FORMAT_MARKDOWN &&
        print_demands_other_format(settings, FORMAT_TEXT))
        return error_set(error, "--check prints text, json or markdown, not %s",
                         format_names[format]);
    return budget_count ||
           error_set(
               error,
               "there is nothing to check: give --max-increase, or budgets in the configuration");
}

enum exit_status gate_print(const struct report *report, struct profile *projected,
                            struct error *error)
{
    const struct settings *settings = report->settings;
    struct budget_check check = {
        .filtered = projected, .metric = settings->metric, .normalize = &settings->normalize};
    struct budget *budgets = settings_budgets(settings, &check.budget_count);
    check.budgets = budgets;
    struct gate gate = {report, projected};
    enum exit_status status = STATUS_ERROR;
    if (check_request(settings, check.budget_count, error) &&
        budgets_judge(&check, &gate.verdicts, error))
        status = print_verdicts(&gate, error);
    array_free(&gate.verdicts.list);
    free(budgets);
    return status;
}
