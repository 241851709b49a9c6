#include "loaders/formats/jfr/objects.h"

#include "loaders/formats/jfr/wire.h"

enum { MOST_TYPE_DEPTH = 32 };

static void skip_value(struct cursor *cursor, const struct jfr_type *type, unsigned depth);

/* NOLINTNEXTLINE(misc-no-recursion): MOST_TYPE_DEPTH bounds it */
static void skip_field(struct cursor *cursor, const struct jfr_field *field, unsigned depth)
{
    const struct jfr_type *type = field->type;
    uint64_t count = field->is_array ? jfr_count(cursor, "items") : 1;
    if (field->is_pooled)
        jfr_skip_varints(cursor, count);
    else if (type->has_only_varints)
        jfr_skip_varints(cursor, count * type->fields.count);
    /* Values that take no bytes could be repeated without end. */
    else if (type->encoding == JFR_AS_FIELDS && !type->fields.count && count)
        cursor_fail(cursor, "the type %.*s has no fields", SPAN_ARG(type->name));
    else
        for (; count && cursor_ok(cursor); count--)
            skip_value(cursor, type, depth + 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): MOST_TYPE_DEPTH bounds it */
static void skip_value(struct cursor *cursor, const struct jfr_type *type, unsigned depth)
{
    uint64_t id;
    if (depth == MOST_TYPE_DEPTH)
        cursor_fail(cursor, "the type %.*s is nested more than %d deep", SPAN_ARG(type->name),
                    MOST_TYPE_DEPTH);
    else if (type->has_only_varints)
        jfr_skip_varints(cursor, type->fields.count);
    else if (type->encoding == JFR_AS_VARINT)
        jfr_varint(cursor);
    else if (type->encoding == JFR_AS_FIXED)
        cursor_bytes(cursor, type->width);
    else if (type->encoding == JFR_AS_STRING)
        jfr_read_string(cursor, NULL, &id);
    else
        for (size_t i = 0; i < type->fields.count && cursor_ok(cursor); i++)
            skip_field(cursor, &type->fields.items[i], depth);
}

void jfr_skip(struct cursor *cursor, const struct jfr_type *type)
{
    skip_value(cursor, type, 0);
}

/* Nothing follows the last field, so the frames of a stack need not be passed over. */
static uint64_t read_field(struct cursor *cursor, const struct jfr_field *field, bool is_last)
{
    if (!field->is_array && (field->is_pooled || field->type->encoding == JFR_AS_VARINT))
        return jfr_varint(cursor);
    if (!field->is_array && field->type->encoding == JFR_AS_FIXED)
        return cursor_unsigned(cursor, field->type->width);
    uint64_t offset = cursor_offset(cursor);
    if (!is_last)
        skip_field(cursor, field, 0);
    return offset;
}

void jfr_read_object(struct cursor cursor, const struct jfr_type *type, struct jfr_object *object)
{
    object->type = type;
    for (size_t i = 0; i < type->fields.count; i++) {
        const struct jfr_field *field = &type->fields.items[i];
        object->bits[field->name] = read_field(&cursor, field, i + 1 == type->fields.count);
    }
}
