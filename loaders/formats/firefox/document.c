#include "loaders/formats/firefox/document.h"

#include <ctype.h>

#include "loaders/json/json.h"

enum {
    META,
    FORMAT_VERSION,
    INTERVAL,
    UNITS,
    CPU_DELTA,
    THREADS,
    SHARED,
    STRINGS,
    LIBRARIES,
    NAME,
    PATH,
    DEBUG_PATH,
    CODE_ID,
    BREAKPAD_ID,
    PROCESS_NAME,
    PID,
    TID,
};

static const struct json_key keys[] = {
    [META] = JSON_KEY("meta"),
    [FORMAT_VERSION] = JSON_KEY("preprocessedProfileVersion"),
    [INTERVAL] = JSON_KEY("interval"),
    [UNITS] = JSON_KEY("sampleUnits"),
    [CPU_DELTA] = JSON_KEY("threadCPUDelta"),
    [THREADS] = JSON_KEY("threads"),
    [SHARED] = JSON_KEY("shared"),
    [STRINGS] = JSON_KEY("stringArray"),
    [LIBRARIES] = JSON_KEY("libs"),
    [NAME] = JSON_KEY("name"),
    [PATH] = JSON_KEY("path"),
    [DEBUG_PATH] = JSON_KEY("debugPath"),
    [CODE_ID] = JSON_KEY("codeId"),
    [BREAKPAD_ID] = JSON_KEY("breakpadId"),
    [PROCESS_NAME] = JSON_KEY("processName"),
    [PID] = JSON_KEY("pid"),
    [TID] = JSON_KEY("tid"),
};

static const struct column_spec {
    const char *name;
    int shift;
    bool is_lenient; /* what is not a number within the limit counts as null */
} column_specs[COLUMN_COUNT] = {
    [SAMPLE_STACK] = {"samples.stack"},
    [SAMPLE_TIME] = {"samples.time", FIREFOX_DIGITS},
    [SAMPLE_TIME_DELTA] = {"samples.timeDeltas", FIREFOX_DIGITS},
    [SAMPLE_WEIGHT] = {"samples.weight", FIREFOX_DIGITS},
    [SAMPLE_CPU] = {"samples.threadCPUDelta", FIREFOX_CPU_DIGITS},
    [STACK_FRAME] = {"stackTable.frame"},
    [STACK_PREFIX] = {"stackTable.prefix"},
    [STACK_PREFIX_OFFSET] = {"stackTable.prefixOffset"},
    [FRAME_FUNCTION] = {"frameTable.func"},
    [FRAME_ADDRESS] = {"frameTable.address", .is_lenient = true},
    [FRAME_LINE] = {"frameTable.line"},
    [FRAME_COLUMN] = {"frameTable.column"},
    [FRAME_INLINE_DEPTH] = {"frameTable.inlineDepth"},
    [FRAME_LIBRARY] = {"frameTable.lib"},
    [FUNCTION_NAME] = {"funcTable.name"},
    [FUNCTION_FILE] = {"funcTable.fileName"},
    [FUNCTION_SOURCE] = {"funcTable.source"},
    [FUNCTION_RESOURCE] = {"funcTable.resource"},
    [FUNCTION_LINE] = {"funcTable.lineNumber"},
    [FUNCTION_COLUMN] = {"funcTable.columnNumber"},
    [RESOURCE_LIBRARY] = {"resourceTable.lib"},
    [SOURCE_FILE] = {"sources.filename"},
};

struct reader {
    struct json json;
    struct firefox_document *document;
    struct firefox_thread *thread; /* that is being read */
    enum column_id column;
};

const char *firefox_column_name(enum column_id column)
{
    return column_specs[column].name;
}

void library_id_add(struct buffer *out, struct span id)
{
    for (size_t i = 0; i < id.size; i++)
        if (id.data[i] != '-')
            buffer_add_char(out, (char)tolower((unsigned char)id.data[i]));
}

static struct span keep_text(const struct reader *reader, const struct json_value *value)
{
    return arena_copy(&reader->document->texts, json_text(value));
}

static bool read_cell(struct json *json, const struct json_value *item, void *context)
{
    const struct reader *reader = context;
    const struct column_spec *spec = &column_specs[reader->column];
    int64_t cell;
    if (!json_number(item, spec->shift, &cell)) {
        if (!json_is(item, JSON_NOTHING) && !spec->is_lenient)
            return json_expect_number(json, item, spec->name, spec->shift, &cell);
        cell = NULL_CELL;
    }
    array_push(&reader->thread->tables.columns[reader->column].cells, cell);
    return true;
}

static bool read_string(struct json *json, const struct json_value *item, void *context)
{
    const struct reader *reader = context;
    if (json_is(item, JSON_ARRAY) || json_is(item, JSON_OBJECT))
        return json_fail(json, item, "expected a string in 'stringArray'");
    array_push(&reader->thread->tables.strings, keep_text(reader, item));
    return true;
}

static bool read_library(struct json *json, const struct json_value *item, void *context)
{
    const struct reader *reader = context;
    if (!json_is(item, JSON_OBJECT))
        return json_fail(json, item, "expected an object in 'libs'");
    array_push(&reader->thread->tables.libraries,
               (struct library){keep_text(reader, json_get(item, NAME)),
                                keep_text(reader, json_get(item, PATH)),
                                keep_text(reader, json_get(item, DEBUG_PATH)),
                                keep_text(reader, json_get(item, CODE_ID)),
                                keep_text(reader, json_get(item, BREAKPAD_ID))});
    return true;
}

/* The first column whose name starts with the table's and, unless that is empty, ends with the
 * column's; or COLUMN_COUNT. */
static enum column_id find_column(struct span table, struct span column)
{
    enum column_id id = 0;
    for (; id < COLUMN_COUNT; id++) {
        struct span name = span_of(column_specs[id].name);
        if (span_equal(span_take_until(&name, '.'), table) &&
            (!column.size || span_equal(name, column)))
            break;
    }
    return id;
}

static void read_column(struct reader *reader, enum column_id id)
{
    struct json *json = &reader->json;
    struct column *column = &reader->thread->tables.columns[id];
    column->is_present = json_peek(json) != JSON_NOTHING;
    column->position = json_position(json, NULL);
    column->cells.count = 0;
    reader->column = id;
    json_each_of(json, JSON_ARRAY, read_cell, reader);
}

static void read_table(struct reader *reader, enum column_id first)
{
    struct json *json = &reader->json;
    struct span name = span_of(column_specs[first].name), table = span_take_until(&name, '.');
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        enum column_id id = json->name.size ? find_column(table, json->name) : COLUMN_COUNT;
        if (id != COLUMN_COUNT)
            read_column(reader, id);
        else if (first == SAMPLE_STACK && span_equal(json->name, SPAN("weightType")))
            reader->thread->weight_type = keep_text(reader, json_read(json));
        else
            json_skip(json);
    }
}

static void read_thread_member(struct reader *reader)
{
    struct json *json = &reader->json;
    struct firefox_thread *thread = reader->thread;
    enum column_id first = find_column(json->name, SPAN(""));
    if (first != COLUMN_COUNT && json_peek(json) != JSON_NOTHING)
        read_table(reader, first);
    else if (json->key == STRINGS)
        json_each_of(json, JSON_ARRAY, read_string, reader);
    else if (json->key == LIBRARIES)
        json_each_of(json, JSON_ARRAY, read_library, reader);
    else if (json->key == NAME)
        thread->name = keep_text(reader, json_read(json));
    else if (json->key == PROCESS_NAME)
        thread->process = keep_text(reader, json_read(json));
    else if (json->key == PID)
        thread->pid = keep_text(reader, json_read(json));
    else if (json->key == TID)
        thread->tid = keep_text(reader, json_read(json));
    else
        json_skip(json);
}

/* "shared" is read as a thread too. Returns whether it was whole. */
static bool read_thread(struct reader *reader, struct firefox_thread *thread)
{
    reader->thread = thread;
    json_enter(&reader->json, JSON_OBJECT);
    while (json_next(&reader->json))
        read_thread_member(reader);
    return reader->json.state == JSON_READING;
}

static void free_tables(struct tables *tables)
{
    for (enum column_id id = 0; id < COLUMN_COUNT; id++)
        array_free(&tables->columns[id].cells);
    array_free(&tables->strings);
    array_free(&tables->libraries);
    *tables = (struct tables){0};
}

static void read_threads(struct reader *reader)
{
    json_enter(&reader->json, JSON_ARRAY);
    while (json_next(&reader->json)) {
        struct firefox_thread thread = {0};
        if (read_thread(reader, &thread) && thread.tables.columns[SAMPLE_STACK].cells.count)
            array_push(&reader->document->threads, thread);
        else
            free_tables(&thread.tables);
    }
}

static void read_meta(struct reader *reader)
{
    struct firefox_document *document = reader->document;
    const struct json_value *meta = json_read(&reader->json);
    document->version = keep_text(reader, json_get(meta, FORMAT_VERSION));
    document->cpu_unit = keep_text(reader, json_get(json_get(meta, UNITS), CPU_DELTA));
    if (!json_number(json_get(meta, INTERVAL), FIREFOX_DIGITS, &document->interval) ||
        document->interval < 0)
        document->interval = 0;
}

/* The libraries of the root count among what is shared. */
static bool read_root(struct reader *reader, struct firefox_thread *shared)
{
    struct json *json = &reader->json;
    bool has_threads = false;
    json_enter(json, JSON_OBJECT);
    while (json_next(json)) {
        has_threads |= json->key == THREADS;
        reader->thread = shared;
        if (json->key == META)
            read_meta(reader);
        else if (json->key == THREADS)
            read_threads(reader);
        else if (json->key == LIBRARIES)
            json_each_of(json, JSON_ARRAY, read_library, reader);
        else if (json->key != SHARED)
            json_skip(json);
        else if (!read_thread(reader, shared))
            free_tables(&shared->tables);
    }
    return has_threads;
}

bool firefox_read(struct firefox_document *document, struct load *load)
{
    struct reader reader = {.document = document};
    struct firefox_thread shared = {0};
    json_open(&reader.json, load, JSON_KEYS(keys));
    bool has_threads = read_root(&reader, &shared);
    document->shared = shared.tables;
    document->is_cut = reader.json.state == JSON_CUT;
    if (reader.json.state == JSON_READING && (!has_threads || !document->version.size))
        json_fail(&reader.json, NULL,
                  "expected a profile with 'threads' and 'meta.preprocessedProfileVersion'");
    return json_close(&reader.json);
}

void firefox_free(struct firefox_document *document)
{
    free_tables(&document->shared);
    for (size_t i = 0; i < document->threads.count; i++)
        free_tables(&document->threads.items[i].tables);
    array_free(&document->threads);
    arena_free(&document->texts);
}
