/* --format pprof: the whole filtered profile as gzipped profile.proto. Ids of strings, functions
 * and frames are used as they are. A diff is written as `pprof -diff_base` would: OLD is negative.
 */
#include <math.h>

#include "loaders/syntax/pprof_schema.h"
#include "model/base/number.h"
#include "model/select/trail.h"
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

/* The format has only whole numbers. The mean of a time or a size is rounded to its unit. */
static bool has_millionths(const struct exporter *exporter, const struct metric *metric)
{
    return metric->scale != 1 && (metric->unit == UNIT_COUNT || !exporter->profile->averaging);
}

static const char *unit_of(const struct exporter *exporter, const struct metric *metric)
{
    if (has_millionths(exporter, metric))
        return PPROF_UNIT_MILLIONTHS;
    if (metric->unit_unknown)
        return "";
    return metric->unit == UNIT_NANOSECONDS ? "nanoseconds" : metric_unit_name(metric);
}

static void add_metric_traits(struct exporter *exporter, metric_id id)
{
    const struct metric *metric = profile_metric(exporter->profile, id);
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TRAITS,
                        PPROF_TRAIT_EXPORTED | (metric->per_node ? PPROF_METRIC_PER_NODE : 0U) |
                            (metric->is_count ? PPROF_METRIC_IS_COUNT : 0U) |
                            (metric->unweighted ? PPROF_METRIC_UNWEIGHTED : 0U) |
                            (metric->in_milliseconds ? PPROF_METRIC_IN_MILLISECONDS : 0U));
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_FAMILY,
                        added_string(exporter, metric->family));
    for (enum side side = 0; side < exporter->profile->side_count; side++)
        protobuf_add_number(
            &exporter->outer, PPROF_VALUE_TYPE_SAMPLE_COUNT + side,
            (uint64_t)metric_samples_in(metric, side, totals_sum(exporter->profile, id, side)));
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
        profile_metric(exporter->profile, exporter->profile->metrics.default_id);
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TYPE,
                        type ? own_string(exporter, type->text)
                             : added_string(exporter, metric->name));
    protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_UNIT,
                        unit ? own_string(exporter, unit->text)
                             : added_string(exporter, unit_of(exporter, metric)));
    emit(exporter, PPROF_PROFILE_PERIOD_TYPE);
    protobuf_add_number(exporter->out, PPROF_PROFILE_PERIOD, period ? (uint64_t)period->number : 0);
}

static void write_sample_types(struct exporter *exporter)
{
    for (metric_id id = 0; id < exporter->profile->metrics.count; id++) {
        const struct metric *metric = profile_metric(exporter->profile, id);
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TYPE,
                            added_string(exporter, metric->name));
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_UNIT,
                            added_string(exporter, unit_of(exporter, metric)));
        add_metric_traits(exporter, id);
        emit(exporter, PPROF_PROFILE_SAMPLE_TYPE);
    }
    protobuf_add_number(exporter->out, PPROF_PROFILE_DEFAULT_SAMPLE_TYPE,
                        added_string(exporter, view_metric(exporter->report->view)->name));
}

/* The name of a file is no part of its profile, unless it tells several apart. */
static bool is_exported(const struct exporter *exporter, label_set set, const struct label *label)
{
    const struct recording *recording = exporter->profile->recording;
    const struct symbols *symbols = recording->symbols;
    bool is_track = label_has_key(label, symbols, SPAN(LABEL_TRACK));
    if ((is_track || label_has_key(label, symbols, SPAN(LABEL_THREAD))) &&
        exporter->report->settings->merge_threads)
        return false;
    if (is_track)
        return frame_function(symbols, label->value)->name !=
               frame_function(symbols, recording_label(recording, set, SPAN(LABEL_THREAD)))->name;
    if (label_has_key(label, symbols, SPAN(LABEL_INPUT)))
        return recording->runs.count == 1
                   ? label->value != recording_label(recording, NO_LABELS, SPAN(LABEL_INPUT))
                   : recording->runs.count > (recording->has_old_side ? SIDE_COUNT : 1);
    return label_is_shown(label, symbols);
}

static void add_label(struct exporter *exporter, const struct label *label)
{
    const struct symbols *symbols = exporter->profile->symbols;
    int64_t number;
    protobuf_add_number(&exporter->inner, PPROF_LABEL_KEY, own_string(exporter, label->key));
    if (label->is_number && parse_i64(frame_name(symbols, label->value), &number)) {
        protobuf_add_number(&exporter->inner, PPROF_LABEL_NUM, (uint64_t)number);
        protobuf_add_number(&exporter->inner, PPROF_LABEL_NUM_UNIT,
                            own_string(exporter, label->unit));
    } else {
        protobuf_add_number(&exporter->inner, PPROF_LABEL_STR,
                            own_string(exporter, frame_function(symbols, label->value)->name));
    }
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_LABEL, &exporter->inner);
}

static void add_labels(struct exporter *exporter, label_set set, enum side side)
{
    struct label_range labels = labels_of(&exporter->profile->recording->labels, set);
    for (size_t i = 0; i < labels.count; i++)
        if (is_exported(exporter, set, &labels.items[i]))
            add_label(exporter, &labels.items[i]);
    if (side == SIDE_NEW)
        return;
    protobuf_add_number(&exporter->inner, PPROF_LABEL_KEY, added_string(exporter, LABEL_BASE));
    protobuf_add_number(&exporter->inner, PPROF_LABEL_STR, added_string(exporter, "true"));
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_LABEL, &exporter->inner);
}

static void write_sample(struct exporter *exporter, node_id node, label_set labels, enum side side,
                         const int64_t *values)
{
    const struct profile *profile = exporter->profile;
    for (metric_id metric = 0; metric < profile->metrics.count; metric++) {
        amount value = side == SIDE_OLD ? -(amount)values[metric] *
                                              exporter->report->view->options.scaling.factor
                                        : values[metric];
        const struct metric *own = profile_metric(profile, metric);
        value *= (amount)(has_millionths(exporter, own) ? METRIC_FRACTION_SCALE : 1) / own->scale;
        protobuf_add_varint(&exporter->inner, (uint64_t)llroundl(value));
    }
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_VALUE, &exporter->inner);
    for (; node_is_call(profile, node); node = profile->stacks.nodes[node].parent) {
        exporter->used_frames[profile->stacks.nodes[node].frame] = true;
        protobuf_add_varint(&exporter->inner, profile->stacks.nodes[node].frame);
    }
    protobuf_add_message(&exporter->outer, PPROF_SAMPLE_LOCATION_ID, &exporter->inner);
    add_labels(exporter, labels, side);
    emit(exporter, PPROF_PROFILE_SAMPLE);
}

/* The format has no times, so samples of one stack and the same labels become one. */
static void write_samples(struct exporter *exporter, const struct trail *trail, enum side side)
{
    const struct profile *profile = exporter->profile;
    size_t stride = profile->metrics.count;
    struct key_table keys = {0}; /* (node, labels) */
    ARRAY(int64_t) sums = {0};
    array_reserve(&sums, stride);
    for (struct sample_cursor at = trail_samples(trail, side); cursor_next_sample(&at);) {
        for (metric_id metric = 0; metric < stride; metric++) {
            node_id node = trail_node(trail, at.sample, profile_metric(profile, metric));
            int64_t value = node == NO_NODE ? 0
                                            : profile_weigh(profile, at.next_run - 1, metric,
                                                            cursor_value(&at, metric));
            if (!value)
                continue;
            size_t row = key_table_intern(
                &keys, key_of_pair(node, profile->recording->samples.labels[at.sample]));
            array_extend(&sums, (row + 1) * stride, 0);
            sums.items[row * stride + metric] += value;
        }
    }
    for (size_t row = 0; row < keys.keys.count && !exporter->report->output->failure; row++)
        write_sample(exporter, key_high(keys.keys.items[row]), key_low(keys.keys.items[row]), side,
                     &sums.items[row * stride]);
    array_free(&sums);
    key_table_free(&keys);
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
    protobuf_add_number(&exporter->outer, PPROF_FUNCTION_TRAITS,
                        PPROF_TRAIT_EXPORTED |
                            (function->flags & FUNCTION_SYNTHETIC ? PPROF_FUNCTION_SYNTHETIC : 0U) |
                            (function->flags & FUNCTION_IDLE ? PPROF_FUNCTION_IDLE : 0U));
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
    if (!report_require_stacks(report, "pprof", error) ||
        !report_require_shallow(report, "pprof", error))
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
    struct trail trail = trail_new(profile);
    for (enum side side = 0; side < profile->side_count; side++)
        write_samples(&exporter, &trail, side);
    trail_free(&trail);
    write_locations(&exporter);
    write_strings(&exporter);
    buffer_free(&exporter.outer);
    buffer_free(&exporter.inner);
    string_table_free(&exporter.added_strings);
    free(exporter.used_frames);
    free(exporter.used_strings);
    return true;
}
