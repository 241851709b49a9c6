/* --info: what each file is. */
#include "model/base/number.h"
#include "model/base/text.h"
#include "tui/messages.h"
#include "tui/output/output.h"
#include "tui/print/gate.h"
#include "tui/print/print.h"
#include "tui/session.h"

enum { KEY_WIDTH = 12 };

/* Writes "key: value" and empties the value. */
static void add_fact(struct buffer *out, struct span key, struct buffer *value)
{
    size_t start = out->size;
    text_add_safe(out, key);
    buffer_add_char(out, ':');
    buffer_repeat(out, ' ', KEY_WIDTH - MIN(out->size - start, KEY_WIDTH - 1));
    text_add_safe(out, buffer_span(value));
    buffer_add_char(out, '\n');
    value->size = 0;
}

static void add_text_fact(struct buffer *out, struct span key, const char *text,
                          struct buffer *value)
{
    buffer_add_text(value, text);
    if (text)
        add_fact(out, key, value);
}

static void describe_metric(const struct recording *recording, metric_id id, struct buffer *value)
{
    const struct metric *metric = &recording->metrics.items[id];
    buffer_printf(value, "%s, total ", metric->name);
    for (enum side side = recording->has_old_side ? SIDE_COUNT : 1; side--;) {
        units_add_plain(value, metric_amount(metric, metric->grand_total[side]));
        buffer_add_text(value, side == SIDE_OLD ? " -> " : "");
    }
    if (metric->unit != UNIT_COUNT || metric->label[0])
        buffer_printf(value, " %s", metric_unit_name(metric));
    if (metric->unit != UNIT_COUNT) {
        buffer_add_text(value, " = ");
        metric_add_readable(value, metric, metric_amount(metric, metric->grand_total[SIDE_NEW]));
    }
    buffer_add_text(value, id == recording->metrics.default_id ? " (default)" : "");
}

static void add_sizes(struct buffer *out, const struct recording *recording, struct buffer *value)
{
    int64_t functions = 0, threads = 0;
    for (function_id id = NO_FUNCTION + 1; id < recording->symbols->functions.count; id++) {
        unsigned flags = recording->symbols->functions.items[id].flags;
        functions += !(flags & FUNCTION_GROUP);
        threads += (flags & FUNCTION_TRACK) != 0;
    }
    buffer_add_grouped(value, functions);
    add_fact(out, SPAN("functions"), value);
    buffer_add_grouped(value, recording->stacks.count - 1);
    add_fact(out, SPAN("nodes"), value);
    if (threads) {
        buffer_add_grouped(value, threads);
        add_fact(out, SPAN("threads"), value);
    }
}

/* What --time and --label have to go by. */
static void add_selectors(struct buffer *out, const struct recording *recording,
                          struct buffer *value)
{
    const struct run *run = &recording->runs.items[0];
    if (run_has_times(run)) {
        units_add_readable(value, (amount)run_duration(run), UNIT_NANOSECONDS);
        add_fact(out, SPAN("lasts"), value);
    }
    struct label_keys keys = recording_label_keys(recording);
    for (size_t i = 0; keys.list.count > 1 && i < keys.list.count; i++)
        buffer_printf(value, "%s%s", i ? ", " : "", keys.list.items[i].data);
    if (value->size)
        add_fact(out, SPAN("labels"), value);
    array_free(&keys.list);
}

static void describe(const char *path, const struct recording *recording, struct buffer *out)
{
    const struct origin *origin = &recording->origin;
    struct buffer value = {0};
    add_text_fact(out, SPAN("file"), load_display_name(path), &value);
    add_text_fact(out, SPAN("format"), origin->format, &value);
    add_text_fact(out, SPAN("version"), origin->version, &value);
    add_text_fact(out, SPAN("incomplete"), origin->incomplete, &value);
    add_text_fact(out, SPAN("tree"),
                  origin->estimate      ? "an estimate from a call graph"
                  : origin->containment ? "containment, not calls"
                                        : NULL,
                  &value);
    for (metric_id id = 0; id < recording->metrics.count; id++) {
        describe_metric(recording, id, &value);
        add_fact(out, SPAN("metric"), &value);
    }
    add_sizes(out, recording, &value);
    add_selectors(out, recording, &value);
    struct detail_range details = details_of(&recording->details, WHOLE_RECORDING);
    for (size_t i = 0; i < details.count; i++) {
        if (details.items[i].internal)
            continue;
        detail_describe(&details.items[i], recording->symbols, &value);
        add_fact(out, symbols_string(recording->symbols, details.items[i].key), &value);
    }
    buffer_free(&value);
}

static bool check_request(const struct settings *settings, struct error *error)
{
    if (settings_ask_for_gate(settings))
        return error_set(error, "--info cannot be combined with --check or --max-increase");
    return !print_demands_other_format(settings, FORMAT_TEXT) ||
           error_set(error, "--info prints text, not %s", format_names[print_format(settings)]);
}

enum exit_status print_info(const struct settings *settings)
{
    struct error error = {0};
    struct output output;
    if (!check_request(settings, &error) || !print_open_output(settings, &output, &error))
        return message_error(&error);
    enum exit_status status = STATUS_OK;
    for (size_t i = 0; i < settings->files.count; i++) {
        struct recording *recording = session_load_one(settings, settings->files.items[i], &error);
        if (!recording) {
            output_abandon(&output);
            return message_error(&error);
        }
        buffer_add_text(&output.text, i ? "\n" : "");
        describe(settings->files.items[i], recording, &output.text);
        if (message_origin(&recording->origin) != STATUS_OK)
            status = STATUS_INCOMPLETE;
        recording_release(recording);
    }
    return output_commit(&output, &error) ? status : message_error(&error);
}
