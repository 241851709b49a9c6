/* --format pprof: the whole filtered profile as gzipped profile.proto. Ids of strings, functions
 * and frames are used as they are. A diff is written as `pprof -diff_base` would: OLD is negative.
 */
#include <math.h>

#include "loaders/syntax/pprof_schema.h"
#include "model/base/number.h"
#include "model/totals.h"
#include "tui/export/protobuf.h"
#include "tui/print/report.h"

struct exporter {
    const struct report *report;
    const struct profile *profile;
    struct buffer *out, outer, inner;
    struct string_table added_strings; /* these follow the profile's own */
    bool *used_frames, *used_strings;
};

/* Makes what is in `outer` a field of the profile. */
static void emit(struct exporter *exporter, unsigned field)
{
    protobuf_add_message(exporter->out, field, &exporter->outer);
    output_drain(exporter->report->output);
}

static uint64_t added_string(struct exporter *exporter, const char *text)
{
    return exporter->profile->symbols->strings.strings.count +
           string_table_intern(&exporter->added_strings, span_of(text));
}

static uint64_t own_string(struct exporter *exporter, string_id string)
{
    exporter->used_strings[string] = true;
    return string;
}

static const char *unit_of(const struct metric *metric)
{
    if (metric->scale != 1)
        return PPROF_UNIT_MILLIONTHS;
    if (metric->unit_unknown)
        return "";
    return metric->unit == UNIT_NANOSECONDS ? "nanoseconds" : metric_unit_name(metric);
}

/* The samples that filters left, if each weighs what the average does. */
static uint64_t samples_left(const struct exporter *exporter, metric_id id, enum side side)
{
    const struct metric *metric = profile_metric(exporter->profile, id);
    int64_t left = totals_sum(exporter->profile, id, side), whole = metric->grand_total[side];
    return left > 0 && left <= whole ? (uint64_t)scale_down(metric->sample_count[side], left, whole)
                                     : 0;
}

static void add_metric_traits(struct exporter *exporter, metric_id id)
{
    const struct metric *metric = profile_metric(exporter->profile, id);
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TRAITS,
                        PPROF_TRAIT_EXPORTED | (metric->per_node ? PPROF_METRIC_PER_NODE : 0U) |
                            (metric->unweighted ? PPROF_METRIC_UNWEIGHTED : 0U) |
                            (metric->in_milliseconds ? PPROF_METRIC_IN_MILLISECONDS : 0U));
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_FAMILY,
                        added_string(exporter, metric->family));
    for (enum side side = 0; side < exporter->profile->side_count; side++)
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_SAMPLE_COUNT + side,
                            samples_left(exporter, id, side));
}

/* pprof compares only files whose period types agree, so that of the source is passed on. */
static void write_period(struct exporter *exporter)
{
    const struct symbols *symbols = exporter->profile->symbols;
    struct detail_range notes = details_of(&exporter->profile->details, ROOT_NODE);
    const struct detail *type = detail_find(notes, symbols, PPROF_NOTE_PERIOD_TYPE);
    const struct detail *unit = detail_find(notes, symbols, PPROF_NOTE_PERIOD_UNIT);
    const struct detail *period = detail_find(notes, symbols, PPROF_NOTE_PERIOD);
    const struct metric *metric =
        profile_metric(exporter->profile, exporter->profile->default_metric);
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TYPE,
                        type ? own_string(exporter, type->text)
                             : added_string(exporter, metric->name));
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_UNIT,
                        unit ? own_string(exporter, unit->text)
                             : added_string(exporter, unit_of(metric)));
    emit(exporter, PPROF_PROFILE_PERIOD_TYPE);
    protobuf_add_number(exporter->out, PPROF_PROFILE_PERIOD, period ? (uint64_t)period->number : 0);
}

static void write_sample_types(struct exporter *exporter)
{
    for (metric_id id = 0; id < exporter->profile->measures.count; id++) {
        const struct metric *metric = profile_metric(exporter->profile, id);
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TYPE,
                            added_string(exporter, metric->name));
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_UNIT,
                            added_string(exporter, unit_of(metric)));
        add_metric_traits(exporter, id);
        emit(exporter, PPROF_PROFILE_SAMPLE_TYPE);
    }
    protobuf_add_number(exporter->out, PPROF_PROFILE_DEFAULT_SAMPLE_TYPE,
                        added_string(exporter, view_metric(exporter->report->view)->name));
}

static void add_label(struct exporter *exporter, const char *key, uint64_t text)
{
    protobuf_add_number(&exporter->inner, PPROF_LABEL_KEY, added_string(exporter, key));
    protobuf_add_number(&exporter->inner, PPROF_LABEL_STR, text);
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_LABEL, &exporter->inner);
}

static void write_sample(struct exporter *exporter, node_id node, enum side side)
{
    const struct profile *profile = exporter->profile;
    bool has_cost = false;
    for (metric_id metric = 0; metric < profile->measures.count; metric++)
        has_cost |= profile_column(profile, metric, side)->self[node] != 0;
    if (!has_cost)
        return;

    for (metric_id metric = 0; metric < profile->measures.count; metric++) {
        int64_t value = profile_column(profile, metric, side)->self[node];
        if (side == SIDE_OLD)
            value = llroundl(-(amount)value * exporter->report->view->options.scaling.factor);
        protobuf_add_varint(&exporter->inner, (uint64_t)value);
    }
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_VALUE, &exporter->inner);
    for (; node_is_call(profile, node); node = profile->nodes[node].parent) {
        exporter->used_frames[profile->nodes[node].frame] = true;
        protobuf_add_varint(&exporter->inner, profile->nodes[node].frame);
    }
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_LOCATION_ID, &exporter->inner);
    if (node != ROOT_NODE)
        add_label(exporter, "thread",
                  own_string(exporter,
                             frame_function(profile->symbols, profile->nodes[node].frame)->name));
    if (side == SIDE_OLD)
        add_label(exporter, "pprof::base", added_string(exporter, "true"));
    emit(exporter, PPROF_PROFILE_SAMPLE);
}

static void write_function(struct exporter *exporter, function_id id)
{
    const struct function *function = &exporter->profile->symbols->functions.items[id];
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_ID, id);
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_NAME,
                        own_string(exporter, function->name));
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_FILENAME,
                        own_string(exporter, function->file));
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_START_LINE, function->line);
    protobuf_add_number(
        &exporter->outer, PPROF_FUNCTION_TRAITS,
        PPROF_TRAIT_EXPORTED |
            (function->flags & FUNCTION_SYNTHETIC ? PPROF_FUNCTION_SYNTHETIC : 0U) |
            (function->flags & FUNCTION_IDLE ? PPROF_FUNCTION_IDLE : 0U) |
            (function->flags & FUNCTION_ALWAYS_HOT ? PPROF_FUNCTION_ALWAYS_HOT : 0U) |
            (function->flags & FUNCTION_OPTIONAL_LEVEL ? PPROF_FUNCTION_OPTIONAL_LEVEL : 0U));
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_DISCRIMINATOR, function->discriminator);
    emit(exporter, PPROF_PROFILE_FUNCTION);
}

/* The flags tell pprof that there is nothing left for it to look up. */
static void write_mapping(struct exporter *exporter, string_id module)
{
    protobuf_add_number(&exporter->outer, PPROF_MAPPING_ID, module);
    protobuf_add_number(&exporter->outer, PPROF_MAPPING_FILENAME, own_string(exporter, module));
    protobuf_add_number(&exporter->outer, PPROF_MAPPING_HAS_FUNCTIONS, true);
    emit(exporter, PPROF_PROFILE_MAPPING);
}

static void write_locations(struct exporter *exporter)
{
    const struct symbols *symbols = exporter->profile->symbols;
    bool *functions_written = xcalloc(symbols->functions.count, sizeof(bool));
    bool *mappings_written = xcalloc(symbols->strings.strings.count, sizeof(bool));
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++) {
        if (!exporter->used_frames[frame])
            continue;
        function_id function = frame_function_id(symbols, frame);
        string_id module = frame_function(symbols, frame)->module;
        if (!functions_written[function])
            write_function(exporter, function);
        if (module && !mappings_written[module])
            write_mapping(exporter, module);
        functions_written[function] = mappings_written[module] = true;

        protobuf_add_number(&exporter->inner, PPROF_LINE_FUNCTION_ID, function);
        protobuf_add_number(&exporter->inner, PPROF_LINE_LINE, frame_line(symbols, frame));
        protobuf_add_number(&exporter->inner, PPROF_LINE_COLUMN,
                            symbols->sites.items[frame].column);
        protobuf_add_number(&exporter->outer, PPROF_LOCATION_ID, frame);
        protobuf_add_number(&exporter->outer, PPROF_LOCATION_MAPPING_ID, module);
        protobuf_add_message(&exporter->outer, PPROF_LOCATION_LINE, &exporter->inner);
        emit(exporter, PPROF_PROFILE_LOCATION);
    }
    free(mappings_written);
    free(functions_written);
}

/* A string that nothing uses is left empty, so that what a filter removed is not in the file. */
static void write_strings(struct exporter *exporter)
{
    const struct symbols *symbols = exporter->profile->symbols;
    for (string_id id = 0; id < symbols->strings.strings.count; id++) {
        if (exporter->used_strings[id])
            buffer_add(&exporter->outer, symbols_string(symbols, id));
        emit(exporter, PPROF_PROFILE_STRING_TABLE);
    }
    for (size_t i = 0; i < exporter->added_strings.strings.count; i++)
        protobuf_add_bytes(exporter->out, PPROF_PROFILE_STRING_TABLE,
                           exporter->added_strings.strings.items[i]);
}

bool write_pprof(const struct report *report, struct error *error)
{
    if (output_columns(report->output))
        return error_set(error, "pprof is a binary format: name a file with -o");
    if (!report_require_stacks(report, "pprof", error))
        return false;
    const struct profile *profile = report->view->profile;
    struct exporter exporter = {
        .report = report,
        .profile = profile,
        .out = &report->output->text,
        .used_frames = xcalloc(symbols_frame_count(profile->symbols), sizeof(bool)),
        .used_strings = xcalloc(profile->symbols->strings.strings.count, sizeof(bool)),
    };
    output_compress(report->output);
    write_sample_types(&exporter);
    write_period(&exporter);
    for (node_id node = 0; node < profile->node_count && !report->output->failure; node++)
        for (enum side side = 0; side < profile->side_count; side++)
            write_sample(&exporter, node, side);
    write_locations(&exporter);
    write_strings(&exporter);
    buffer_free(&exporter.outer);
    buffer_free(&exporter.inner);
    string_table_free(&exporter.added_strings);
    free(exporter.used_frames);
    free(exporter.used_strings);
    return true;
}
