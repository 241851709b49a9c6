/* --format pprof: the whole filtered profile as gzipped profile.proto. Ids of strings, functions
 * and frames are used as they are. A diff is written as `pprof -diff_base` would: OLD is negative.
 */
#include <math.h>
#define ZLIB_CONST
#include <zlib.h>

#include "loaders/pprof/schema.h"
#include "tui/print/protobuf.h"
#include "tui/print/report.h"

enum {
    PACK_FROM_BYTES = 256 << 10,
    PACKED_STEP = 64 << 10,
    GZIP_WINDOW_BITS = 15 + 16,
    GZIP_MEMORY_LEVEL = 8
};

struct exporter {
    const struct report *report;
    const struct profile *profile;
    z_stream gzip;
    struct buffer plain, outer, inner;
    struct string_table added_strings; /* these follow the profile's own */
    bool *used_frames, *used_strings;
};

static void pack(struct exporter *exporter, int flush)
{
    struct buffer *out = &exporter->report->output->text;
    z_stream *gzip = &exporter->gzip;
    gzip->next_in = (const Bytef *)exporter->plain.data;
    gzip->avail_in = (uInt)exporter->plain.size;
    do {
        gzip->next_out = (Bytef *)buffer_room(out, PACKED_STEP);
        gzip->avail_out = PACKED_STEP;
        deflate(gzip, flush);
        out->size += PACKED_STEP - gzip->avail_out;
    } while (gzip->avail_out == 0);
    exporter->plain.size = 0;
    output_drain(exporter->report->output);
}

/* Makes what is in `outer` a field of the profile. */
static void emit(struct exporter *exporter, unsigned field)
{
    protobuf_add_message(&exporter->plain, field, &exporter->outer);
    if (exporter->plain.size >= PACK_FROM_BYTES)
        pack(exporter, Z_NO_FLUSH);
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

static void write_sample_types(struct exporter *exporter)
{
    for (metric_id id = 0; id < exporter->profile->measures.count; id++) {
        const struct metric *metric = profile_metric(exporter->profile, id);
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_TYPE,
                            added_string(exporter, metric->name));
        protobuf_add_number(&exporter->outer, PPROF_VALUE_TYPE_UNIT,
                            added_string(exporter, unit_of(metric)));
        emit(exporter, PPROF_PROFILE_SAMPLE_TYPE);
    }
    protobuf_add_number(&exporter->plain, PPROF_PROFILE_DEFAULT_SAMPLE_TYPE,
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
        protobuf_add_bytes(&exporter->plain, PPROF_PROFILE_STRING_TABLE,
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
        .used_frames = xcalloc(symbols_frame_count(profile->symbols), sizeof(bool)),
        .used_strings = xcalloc(profile->symbols->strings.strings.count, sizeof(bool)),
    };
    if (deflateInit2(&exporter.gzip, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        out_of_memory();

    write_sample_types(&exporter);
    for (node_id node = 0; node < profile->node_count && !report->output->failure; node++)
        for (enum side side = 0; side < profile->side_count; side++)
            write_sample(&exporter, node, side);
    write_locations(&exporter);
    write_strings(&exporter);
    pack(&exporter, Z_FINISH);

    deflateEnd(&exporter.gzip);
    buffer_free(&exporter.plain);
    buffer_free(&exporter.outer);
    buffer_free(&exporter.inner);
    string_table_free(&exporter.added_strings);
    free(exporter.used_frames);
    free(exporter.used_strings);
    return true;
}
