#include "loaders/formats/jfr/metadata.h"

#include <inttypes.h>

#include "loaders/formats/jfr/wire.h"
#include "model/base/number.h"

enum { MOST_ELEMENT_DEPTH = 32 };

/* What an element declares, which depends on the element around it. */
enum element_kind { DOCUMENT, ROOT, METADATA, CLASS, FIELD, OTHER };

struct attributes {
    struct span name, id, class_id, constant_pool, dimension;
};

struct reader {
    struct jfr_metadata *metadata;
    struct cursor cursor;
    ARRAY(struct span) strings;
};

static const char *const field_names[JFR_FIELD_NAME_COUNT] = {
#define FIELD(id, name) [JFR_##id] = (name),
#include "loaders/formats/jfr/fields.def"
#undef FIELD
};

static const struct {
    const char *name;
    enum jfr_encoding encoding;
    unsigned width;
} primitives[] = {
    {"long", JFR_AS_VARINT, 8}, {"int", JFR_AS_VARINT, 4},    {"short", JFR_AS_VARINT, 2},
    {"char", JFR_AS_VARINT, 2}, {"boolean", JFR_AS_FIXED, 1}, {"byte", JFR_AS_FIXED, 1},
    {"float", JFR_AS_FIXED, 4}, {"double", JFR_AS_FIXED, 8},  {"java.lang.String", JFR_AS_STRING},
};

static void read_strings(struct reader *reader)
{
    struct buffer text = {0};
    for (size_t left = jfr_count(&reader->cursor, "strings"); left; left--) {
        uint64_t id;
        text.size = 0;
        jfr_read_string(&reader->cursor, &text, &id);
        array_push(&reader->strings, arena_copy(&reader->metadata->texts, buffer_span(&text)));
    }
    buffer_free(&text);
}

static struct span read_string_index(struct reader *reader)
{
    uint64_t index = jfr_varint(&reader->cursor);
    if (index < reader->strings.count)
        return reader->strings.items[index];
    cursor_fail(&reader->cursor, "the metadata uses string %" PRIu64 ", but has only %zu", index,
                reader->strings.count);
    return SPAN("");
}

static struct attributes read_attributes(struct reader *reader)
{
    struct attributes attributes = {SPAN(""), SPAN(""), SPAN("")};
    for (size_t left = jfr_count(&reader->cursor, "attributes"); left; left--) {
        struct span key = read_string_index(reader);
        struct span value = read_string_index(reader);
        if (span_equal(key, SPAN("name")))
            attributes.name = value;
        else if (span_equal(key, SPAN("id")))
            attributes.id = value;
        else if (span_equal(key, SPAN("class")))
            attributes.class_id = value;
        else if (span_equal(key, SPAN("constantPool")))
            attributes.constant_pool = value;
        else if (span_equal(key, SPAN("dimension")))
            attributes.dimension = value;
    }
    return attributes;
}

static uint64_t parse_type_id(struct reader *reader, struct span text)
{
    uint64_t id = 0;
    if (!parse_u64(text, &id))
        cursor_fail(&reader->cursor, "expected the id of a type, found '%.*s'", SPAN_ARG(text));
    return id;
}

static void add_type(struct reader *reader, const struct attributes *attributes)
{
    struct jfr_metadata *metadata = reader->metadata;
    uint64_t id = parse_type_id(reader, attributes->id);
    if (key_table_intern(&metadata->ids, id) < metadata->types.count)
        cursor_fail(&reader->cursor, "two types have the id %" PRIu64, id);
    struct jfr_type type = {.name = attributes->name};
    for (size_t i = 0; i < ARRAY_LEN(primitives); i++) {
        if (span_equal(type.name, span_of(primitives[i].name))) {
            type.encoding = primitives[i].encoding;
            type.width = primitives[i].width;
        }
    }
    array_push(&metadata->types, type);
}

static void add_field(struct reader *reader, const struct attributes *attributes)
{
    struct jfr_field field = {
        .type_id = parse_type_id(reader, attributes->class_id),
        .is_pooled = span_equal(attributes->constant_pool, SPAN("true")),
        .is_array = span_equal(attributes->dimension, SPAN("1")),
    };
    for (enum jfr_field_name name = JFR_UNUSED_FIELD + 1; name < JFR_FIELD_NAME_COUNT; name++)
        if (span_equal(attributes->name, span_of(field_names[name])))
            field.name = name;
    array_push(&array_last(&reader->metadata->types).fields, field);
}

static enum element_kind kind_of(enum element_kind parent, struct span name)
{
    static const char *const names[] = {
        [METADATA] = "metadata", [CLASS] = "class", [FIELD] = "field"};
    if (parent == DOCUMENT)
        return ROOT;
    return parent < FIELD && span_equal(name, span_of(names[parent + 1])) ? parent + 1 : OTHER;
}

/* NOLINTNEXTLINE(misc-no-recursion): MOST_ELEMENT_DEPTH bounds it */
static void read_element(struct reader *reader, enum element_kind parent, unsigned depth)
{
    enum element_kind kind = kind_of(parent, read_string_index(reader));
    struct attributes attributes = read_attributes(reader);
    if (kind == CLASS)
        add_type(reader, &attributes);
    else if (kind == FIELD)
        add_field(reader, &attributes);
    if (depth == MOST_ELEMENT_DEPTH)
        cursor_fail(&reader->cursor, "the metadata is nested more than %d deep",
                    MOST_ELEMENT_DEPTH);
    for (size_t left = jfr_count(&reader->cursor, "elements"); left && cursor_ok(&reader->cursor);
         left--)
        read_element(reader, kind, depth + 1);
}

/* A field may name a type that is declared after it, so this waits until all are known. */
static bool link_fields(const struct jfr_metadata *metadata, struct jfr_type *type,
                        struct cursor *record)
{
    if (type->encoding != JFR_AS_FIELDS)
        array_free(&type->fields);
    type->has_only_varints = type->fields.count > 0;
    for (size_t i = 0; i < type->fields.count; i++) {
        struct jfr_field *field = &type->fields.items[i];
        field->type = jfr_type_with_id(metadata, field->type_id);
        if (!field->type)
            return cursor_fail(record, "a field of %.*s has the undeclared type %" PRIu64,
                               SPAN_ARG(type->name), field->type_id);
        if (field->name != JFR_UNUSED_FIELD)
            type->named[field->name] = field;
        type->has_only_varints &=
            !field->is_array && (field->is_pooled || field->type->encoding == JFR_AS_VARINT);
    }
    return true;
}

bool jfr_metadata_read(struct jfr_metadata *metadata, struct cursor body)
{
    struct reader reader = {metadata, body};
    jfr_skip_varints(&reader.cursor, 3); /* its time, duration and serial number */
    read_strings(&reader);
    read_element(&reader, DOCUMENT, 0);
    array_free(&reader.strings);
    bool is_read = cursor_ok(&body);
    for (size_t i = 0; i < metadata->types.count && is_read; i++)
        is_read = link_fields(metadata, &metadata->types.items[i], &body);
    return is_read;
}

void jfr_metadata_free(struct jfr_metadata *metadata)
{
    for (size_t i = 0; i < metadata->types.count; i++)
        array_free(&metadata->types.items[i].fields);
    array_free(&metadata->types);
    key_table_free(&metadata->ids);
    arena_free(&metadata->texts);
}

const struct jfr_type *jfr_type_with_id(const struct jfr_metadata *metadata, uint64_t id)
{
    uint32_t index = key_table_find(&metadata->ids, id);
    return index == NO_KEY ? NULL : &metadata->types.items[index];
}
