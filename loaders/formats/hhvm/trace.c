/* What HHVM logs under TRACE=print_profiles:1 as it loads a jumpstart file: among other lines, one
 * of "json:" and an object for each translation and each target profile. */
#include "loaders/formats/hhvm/forms.h"
#include "loaders/formats/hhvm/trace_targets.h"
#include "loaders/json/batch.h"
#include "loaders/json/scan.h"

#define RECORD_START SPAN("json:{")

enum key {
    FILE_PATH,
    FUNCTION_NAME,
    WEIGHT,
    START_OFFSET,
    END_OFFSET,
    START_LINE,
    END_LINE,
    MISSPELT_END_LINE,
    REGION,
    BLOCKS,
    GUARDS,
    TARGET_NAME,
    TARGET_LINE,
    PROFILE,
};

static const struct json_key keys[] = {
    [FILE_PATH] = JSON_KEY("file_path"),
    [FUNCTION_NAME] = JSON_KEY("function_name"),
    [WEIGHT] = JSON_KEY("translation_weight"),
    [START_OFFSET] = JSON_KEY("start_bytecode_offset"),
    [END_OFFSET] = JSON_KEY("end_bytecode_offset"),
    [START_LINE] = JSON_KEY("start_line_number"),
    [END_LINE] = JSON_KEY("end_line_number"),
    [MISSPELT_END_LINE] = JSON_KEY("end_line_nunber"), /* as HHVM wrote it before 4.104 */
    [REGION] = JSON_KEY("region"),
    [BLOCKS] = JSON_KEY("blocks"),
    [GUARDS] = JSON_KEY("type_preconditions_raw"),
    [TARGET_NAME] = JSON_KEY("profile_raw_name"),
    [TARGET_LINE] = JSON_KEY("line_number"),
    [PROFILE] = JSON_KEY("profile"),
};

struct reader {
    struct load *load;
    struct hhvm_tree tree;
    struct json_batch record, members;
    struct buffer function_key;
    struct string_table function_keys;
    ARRAY(node_id) functions; /* by key */
    ARRAY(struct hhvm_place) places;
    struct buffer descriptions; /* of all target profiles, and then of the translation in hand */
    struct error first_syntax_error;
};

static int64_t number_or(const struct json_value *record, enum key key, int64_t fallback)
{
    int64_t number;
    return json_number(json_get(record, key), 0, &number) ? number : fallback;
}

/* Every record spells its function out. One look-up here saves the six that find it in the tree. */
static node_id function_of(struct reader *reader, const struct json_value *record)
{
    struct span path = json_text(json_get(record, FILE_PATH));
    struct span name = json_text(json_get(record, FUNCTION_NAME));
    struct buffer *key = &reader->function_key;
    key->size = 0;
    buffer_add(key, path);
    buffer_add_char(key, '\0');
    buffer_add(key, name);
    uint32_t index = string_table_intern(&reader->function_keys, buffer_span(key));
    if (index == reader->functions.count)
        array_push(&reader->functions,
                   hhvm_tree_function(&reader->tree, path, SPAN("[unknown]"), name));
    return reader->functions.items[index];
}

static void add_range(struct buffer *out, const char *label, int64_t start, int64_t end)
{
    if (start < 0 || end < 0)
        return;
    hhvm_add_number(out, label, start);
    hhvm_add_number(out, "-", end);
    buffer_add_text(out, "; ");
}

static void add_guards(struct buffer *out, const struct json_value *record)
{
    const struct json_value *blocks = json_get(json_get(record, REGION), BLOCKS);
    JSON_FOR_EACH (block, blocks) {
        struct span guards = json_trim_end(json_trim_start(json_text(json_get(block, GUARDS))));
        if (guards.size) {
            buffer_add_text(out, "guards: ");
            buffer_add(out, guards);
            buffer_add_text(out, "; ");
        }
    }
}

static bool read_translation(struct reader *reader, const struct json_value *record)
{
    int64_t executions = number_or(record, WEIGHT, -1);
    if (executions < 0)
        return false;
    struct hhvm_place place = {
        .function = function_of(reader, record),
        .start = number_or(record, START_OFFSET, HHVM_NO_OFFSET),
        .end = number_or(record, END_OFFSET, HHVM_NO_OFFSET),
    };
    int64_t line = number_or(record, START_LINE, -1);
    struct buffer *out = &reader->descriptions;
    size_t kept = out->size;
    add_range(out, "bc ", place.start, place.end);
    add_range(out, "lines ", line,
              number_or(record, END_LINE, number_or(record, MISSPELT_END_LINE, -1)));
    add_guards(out, record);
    hhvm_add_number(out, "count ", executions);

    bool has_offset = place.start != HHVM_NO_OFFSET;
    struct hhvm_start start = {has_offset ? "bc" : "line", has_offset ? place.start : line,
                               .line = line > 0 && line <= UINT32_MAX ? (uint32_t)line : 0};
    place.translation = hhvm_tree_add_translation(&reader->tree, place.function, start, executions,
                                                  span_skip(buffer_span(out), kept));
    out->size = kept;
    if (has_offset)
        array_push(&reader->places, place);
    return true;
}

/* The text of a scalar; of an array or object, its JSON as it was written. */
static struct span spelling_of(const struct json_batch *batch, const struct json_value *value)
{
    if (!json_is(value, JSON_ARRAY) && !json_is(value, JSON_OBJECT))
        return json_is(value, JSON_NOTHING) ? SPAN("null") : json_text(value);
    struct span text = span_skip(buffer_span(&batch->text), value->offset);
    struct json_scan scan = {0};
    json_scan(&scan, text, SCAN_TO_LAST_BYTE);
    return span_first(text, scan.at + 1);
}

/* The members vary with the kind and the version, and only those of a root come with their names:
 * so the profile is parsed once more, as a root. */
static bool add_members(struct reader *reader, const struct json_value *profile)
{
    struct span object = spelling_of(&reader->record, profile);
    struct json_batch *members = &reader->members;
    json_batch_fill(members, (struct span){object.data + 1, object.size - 2}, 0, '}',
                    (struct json_keys){0});
    json_batch_parse(members);
    const char *separator = "";
    JSON_FOR_EACH (member, members->root) {
        struct span name = json_text(member++);
        if (span_equal(name, SPAN("profileType")))
            continue;
        buffer_add_text(&reader->descriptions, separator);
        buffer_add(&reader->descriptions, name);
        buffer_add_char(&reader->descriptions, ' ');
        buffer_add(&reader->descriptions, spelling_of(members, member));
        separator = ", ";
    }
    return members->root;
}

static bool read_target(struct reader *reader, const struct json_value *record)
{
    struct buffer *out = &reader->descriptions;
    struct hhvm_place place = {
        .function = function_of(reader, record),
        .translation = NO_NODE,
        .start = number_or(record, START_OFFSET, HHVM_NO_OFFSET),
        .description.start = out->size,
    };
    buffer_add(out, json_text(json_get(record, TARGET_NAME)));
    if (place.start != HHVM_NO_OFFSET)
        hhvm_add_number(out, " at bc ", place.start);
    int64_t line = number_or(record, TARGET_LINE, 0);
    if (line > 0)
        hhvm_add_number(out, " on line ", line);
    buffer_add_text(out, ": ");
    const struct json_value *profile = json_get(record, PROFILE);
    if (!json_is(profile, JSON_OBJECT))
        buffer_add(out, profile ? spelling_of(&reader->record, profile) : SPAN("nothing seen"));
    else if (!add_members(reader, profile))
        return false;
    place.description.end = out->size;
    array_push(&reader->places, place);
    return true;
}

static bool read_record(struct reader *reader, struct span object)
{
    json_batch_fill(&reader->record, object, 0, ']', JSON_KEYS(keys));
    json_batch_parse(&reader->record);
    if (!reader->record.root && !error_is_set(&reader->first_syntax_error))
        error_at(&reader->first_syntax_error, at_line(reader->load->input->line_number, 0), "%s",
                 reader->record.error.message);
    const struct json_value *record = json_after(reader->record.root, NULL);
    if (!record || json_after(reader->record.root, record))
        return false;
    bool is_translation = json_get(record, WEIGHT), is_target = json_get(record, TARGET_NAME);
    if (!json_text(json_get(record, FUNCTION_NAME)).size)
        return !is_translation && !is_target;
    return is_translation ? read_translation(reader, record)
                          : is_target && read_target(reader, record);
}

/* The object of a line that holds a record, whatever a logger put before it; else empty. */
static struct span object_of(struct span line)
{
    const char *start = span_search(line, RECORD_START);
    return start ? span_between(start + RECORD_START.size - 1, span_end(line)) : SPAN("");
}

static void read_line(struct reader *reader, struct span line)
{
    struct span object = object_of(line);
    if (!object.size && !span_starts_with(RECORD_START, line))
        load_ignore_line(reader->load, line);
    else if (!object.size || !read_record(reader, object))
        load_lose_line(reader->load);
}

static bool fail_without_records(struct reader *reader)
{
    struct load *load = reader->load;
    if (error_is_set(&reader->first_syntax_error)) {
        load->error = reader->first_syntax_error;
        return false;
    }
    return error_at(
        &load->error, at_line(load->lost.first, 0),
        "expected a print_profiles trace, but found no 'json:' line with a translation");
}

bool hhvm_trace_load(struct load *load)
{
    load_set_version(load, "print_profiles trace");
    struct reader reader = {.load = load, .tree = hhvm_tree_new(load->builder)};
    for (struct span line; input_line(load->input, &line);)
        if ((line = span_trim(line)).size)
            read_line(&reader, line);
    hhvm_attach_targets(&reader.tree, reader.places.items, reader.places.count,
                        &reader.descriptions);
    bool loaded = !builder_is_empty(load->builder) || fail_without_records(&reader);
    hhvm_tree_free(&reader.tree);
    json_batch_free(&reader.record);
    json_batch_free(&reader.members);
    buffer_free(&reader.function_key);
    string_table_free(&reader.function_keys);
    array_free(&reader.functions);
    array_free(&reader.places);
    buffer_free(&reader.descriptions);
    return loaded;
}

enum bid hhvm_trace_bid(struct head head)
{
    if (!span_search(head.bytes, RECORD_START))
        return BID_NO;
    for (struct span line; head_take_line(&head, &line);) {
        struct span object = object_of(span_trim_end(line));
        if (span_starts_with(object, SPAN("{\"")) && span_ends_with(object, SPAN("}")) &&
            span_search(object, SPAN("\"function_name\"")))
            return BID_STRONG;
    }
    return BID_NO;
}
