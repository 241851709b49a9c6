#include "tui/print/gate.h"

#include <math.h>

#include "config/budgets.h"
#include "config/command_line.h"
#include "model/base/text.h"
#include "tui/output/escape.h"
#include "tui/output/output.h"
#include "tui/print/print.h"
#include "tui/table/labels.h"

enum { MOST_PATH_FRAMES = 40 };

static const char *const outcome_names[] = {"too-small", "ok", "within-error", "exceeded"};

struct path {
    ARRAY(frame_id) frames; /* innermost first */
};

/* A call graph has no paths that are sure, but it does have the call that grew most. */
static void find_graph_caller(const struct verdict *verdict, struct profile *profile,
                              struct path *path)
{
    struct view_options options = {VIEW_CALLERS, verdict->metric,
                                   verdict->of_increase ? SORT_DELTA : SORT_TOTAL,
                                   .scaling = verdict->scaling, .subject = verdict->function};
    struct view *view = view_new(profile, &options, &(struct error){0});
    struct row *subject = view_walk(view, &view->root);
    for (uint32_t i = 0; i < view_expand(view, subject) && !path->frames.count; i++) {
        const struct row *caller = &subject->children[i];
        if (verdict->of_increase && scaling_delta(&verdict->scaling, caller->cost[SIDE_OLD].total,
                                                  caller->cost[SIDE_NEW].total) <= 0)
            continue;
        array_push(&path->frames, subject->source.frame);
        array_push(&path->frames, caller->source.frame);
    }
    view_free(view);
}

static struct path find_path(const struct verdict *verdict, struct profile *profile)
{
    struct path path = {0};
    if (verdict->outcome != OUTCOME_EXCEEDED)
        return path;
    if (profile->graph && verdict->function != NO_FUNCTION)
        find_graph_caller(verdict, profile, &path);
    for (node_id node = verdict_culprit(verdict, profile); node != NO_NODE && node != ROOT_NODE;
         node = profile->stacks.nodes[node].parent)
        array_push(&path.frames, profile->stacks.nodes[node].frame);
    return path;
}

static void add_subject(struct buffer *out, const struct verdict *verdict,
                        const struct symbols *symbols)
{
    if (verdict->budget->scope == BUDGET_PROFILE) {
        buffer_add_text(out, "the whole profile:");
        return;
    }
    if (verdict->small_count) {
        buffer_printf(out, "the %zu functions below min-size, together: %s", verdict->small_count,
                      verdict->budget->of_self ? "self" : "total");
        return;
    }
    const struct function *function = &symbols->functions.items[verdict->function];
    buffer_add(out, symbols_string(symbols, function->name));
    if (function->file || function->module) {
        buffer_add_text(out, " (");
        label_add_place(out, symbols, function->frame, false);
        buffer_add_char(out, ')');
    }
    buffer_add_text(out, verdict->budget->of_self ? ": self" : ": total");
}

static void add_numbers(struct buffer *out, const struct verdict *verdict,
                        const struct metric *metric)
{
    buffer_printf(out, " %s ", metric->name);
    if (verdict->of_increase) {
        metric_add_readable(out, metric, verdict->old);
        buffer_add_text(out, " -> ");
    }
    metric_add_readable(out, metric, verdict->new);
    if (!verdict->of_increase) {
        buffer_printf(out, " (%.1Lf%% of all), limit ", verdict->share);
    } else {
        buffer_add_text(out, verdict->delta >= 0 ? " (+" : " (");
        metric_add_readable(out, metric, verdict->delta);
        if (verdict->old != 0)
            buffer_printf(out, ", %+.1Lf%%", verdict->delta * 100 / fabsl(verdict->old));
        buffer_printf(out, "%s), limit +", verdict->old != 0 || verdict->new == 0 ? "" : ", new");
    }
    quantity_describe(out, verdict_limit(verdict)->quantity);
}

static void add_line(struct buffer *out, const struct verdict *verdict, struct profile *profile)
{
    struct buffer line = {0};
    buffer_add_text(&line, verdict->outcome == OUTCOME_EXCEEDED ? "FAIL  "
                           : profile->origin->incomplete        ? "?     "
                                                                : "ok    ");
    add_subject(&line, verdict, profile->symbols);
    add_numbers(&line, verdict, profile_metric(profile, verdict->metric));
    if (verdict->scaling.factor != 1)
        buffer_printf(&line, "; old scaled x%.3Lg", verdict->scaling.factor);
    if (verdict->outcome == OUTCOME_WITHIN_ERROR)
        buffer_add_text(&line, "; within sampling error");
    if (verdict->is_bound)
        buffer_add_text(&line, "; an upper bound");
    if (verdict->outcome == OUTCOME_TOO_SMALL)
        buffer_add_text(&line, "; below min-size");
    if (verdict->outcome != OUTCOME_EXCEEDED && verdict->judged > 1)
        buffer_printf(&line, "; the worst of %zu functions", verdict->judged);
    text_add_safe(out, buffer_span(&line));
    buffer_add_char(out, '\n');
    buffer_free(&line);

    struct path path = find_path(verdict, profile);
    if (path.frames.count)
        buffer_printf(out, "      %s: %s", verdict->of_increase ? "grew most" : "costs most",
                      path.frames.count > MOST_PATH_FRAMES ? "... > " : "");
    for (size_t i = MIN(path.frames.count, MOST_PATH_FRAMES); i--;) {
        text_add_safe(out, frame_name(profile->symbols, path.frames.items[i]));
        buffer_add_text(out, i ? " > " : "\n");
    }
    array_free(&path.frames);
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
    buffer_add_text(out, ", \"metric\": ");
    escape_json(out, span_of(profile_metric(profile, verdict->metric)->name));
    buffer_printf(out, ", \"measure\": \"%s\", \"outcome\": \"%s\", \"%s\": \"",
                  verdict->budget->of_self ? "self" : "total", outcome_names[verdict->outcome],
                  verdict->of_increase ? "max-increase" : "max");
    quantity_describe(out, verdict_limit(verdict)->quantity);
    buffer_add_text(out, "\", \"value\": ");
    units_add_plain(out, verdict->new);
    if (verdict->of_increase) {
        buffer_add_text(out, ", \"old_value\": ");
        units_add_plain(out, verdict->old);
    }
    buffer_add_text(out, verdict->is_bound ? ", \"total_is_bound\": true" : "");
    buffer_add_text(out, ", \"path\": [");
    struct path path = find_path(verdict, profile);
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
    bool as_json;
    size_t count;
};

/* A verdict is only as good as what it was allowed to see, and a file can narrow that unnoticed. */
static void add_setting(void *context, enum setting_id id, struct span value)
{
    struct listing_of_settings *listing = context;
    struct buffer *out = listing->out;
    enum setter setter = listing->settings->set_by[id];
    const char *file = setter < SET_BY_FLAG ? listing->settings->file_of[setter] : NULL;
    bool is_on_each_line = id == SETTING_METRIC || id == SETTING_NORMALIZE;
    if (!(setting_table[id].flags & SHAPES_VERDICTS) || (is_on_each_line && !file))
        return;
    if (listing->as_json) {
        buffer_printf(out, "%s{\"option\": \"%s\", \"value\": ", listing->count++ ? ", " : "",
                      setting_table[id].name);
        escape_json(out, value);
        buffer_add_text(out, ", \"source\": ");
        escape_json(out, span_of(file ? file : "the command line"));
        buffer_add_char(out, '}');
        return;
    }
    buffer_printf(out, "with  --%s ", setting_table[id].name);
    command_line_add_word(out, value);
    buffer_add_text(out, ", from ");
    text_add_safe(out, span_of(file ? file : "the command line"));
    buffer_add_char(out, '\n');
}

static enum exit_status print_verdicts(const struct settings *settings,
                                       const struct verdicts *verdicts, struct profile *profile,
                                       struct error *error)
{
    bool exceeded = false, as_json = print_format(settings) == FORMAT_JSON;
    for (size_t i = 0; i < verdicts->list.count; i++)
        exceeded |= verdicts->list.items[i].outcome == OUTCOME_EXCEEDED;
    struct output output;
    if (!print_open_output(settings, &output, error))
        return STATUS_ERROR;
    if (as_json)
        buffer_printf(&output.text, "{\"passed\": %s, \"complete\": %s, \"verdicts\": [",
                      exceeded || profile->origin->incomplete ? "false" : "true",
                      profile->origin->incomplete ? "false" : "true");
    for (size_t i = 0; i < verdicts->list.count && output_drain(&output); i++) {
        buffer_add_text(&output.text, as_json && i ? "," : "");
        (as_json ? add_object : add_line)(&output.text, &verdicts->list.items[i], profile);
    }
    buffer_add_text(&output.text, as_json ? "],\n \"settings\": [" : "");
    settings_visit_values(settings, add_setting,
                          &(struct listing_of_settings){settings, &output.text, as_json});
    buffer_add_text(&output.text, as_json ? "]}\n" : "");
    return !output_commit(&output, error) ? STATUS_ERROR
           : exceeded                     ? STATUS_OVER_BUDGET
                                          : STATUS_OK;
}

static bool check_request(const struct settings *settings, size_t budget_count, struct error *error)
{
    enum format format = print_format(settings);
    if (format != FORMAT_JSON && print_demands_other_format(settings, FORMAT_TEXT))
        return error_set(error, "--check prints text or json, not %s", format_names[format]);
    return budget_count ||
           error_set(
               error,
               "there is nothing to check: give --max-increase, or budgets in the configuration");
}

enum exit_status gate_print(const struct settings *settings, struct profile *projected,
                            struct error *error)
{
    struct budget_check check = {
        .filtered = projected, .metric = settings->metric, .normalize = &settings->normalize};
    struct budget *budgets = settings_budgets(settings, &check.budget_count);
    check.budgets = budgets;
    struct verdicts verdicts = {0};
    enum exit_status status = STATUS_ERROR;
    if (check_request(settings, check.budget_count, error) &&
        budgets_judge(&check, &verdicts, error))
        status = print_verdicts(settings, &verdicts, projected, error);
    array_free(&verdicts.list);
    free(budgets);
    return status;
}
