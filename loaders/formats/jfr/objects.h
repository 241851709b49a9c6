/* Reading values by their declared types. A failure is the cursor's. */
#pragma once

#include "loaders/formats/jfr/metadata.h"

/* The fields of an event or a constant. One without a type is null, and has no fields. */
struct jfr_object {
    const struct jfr_type *type;
    uint64_t bits[JFR_FIELD_NAME_COUNT]; /* set only for the fields that the type has */
};

struct jfr_value {
    const struct jfr_field *field; /* NULL if the object has no such field */
    uint64_t bits; /* a number, an id in a pool, or else the offset of the value in the chunk */
};

/* Reads an object that ends where the cursor does. */
void jfr_read_object(struct cursor cursor, const struct jfr_type *type, struct jfr_object *object);

/* Moves past one value of the type. */
void jfr_skip(struct cursor *cursor, const struct jfr_type *type);

static inline struct jfr_value jfr_get(const struct jfr_object *object, enum jfr_field_name name)
{
    const struct jfr_field *field = object->type ? object->type->named[name] : NULL;
    return (struct jfr_value){field, field ? object->bits[name] : 0};
}

/* 0 if the field is missing or is no integer. */
static inline int64_t jfr_integer(const struct jfr_object *object, enum jfr_field_name name)
{
    struct jfr_value value = jfr_get(object, name);
    if (!value.field || value.field->is_pooled || value.field->is_array ||
        !value.field->type->width)
        return 0;
    unsigned unused_bits = 64 - 8 * value.field->type->width;
    return (int64_t)(value.bits << unused_bits) >> unused_bits;
}
