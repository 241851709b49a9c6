#include "loaders/formats/pprof/wire.h"

#include <inttypes.h>

bool wire_next(struct cursor *message, struct wire_field *field)
{
    if (!cursor_more(message))
        return false;
    struct cursor start = *message;
    uint64_t key = cursor_varint(message);
    field->number = key >> WIRE_TYPE_BITS;
    field->type = (enum wire_type)(key & ((1 << WIRE_TYPE_BITS) - 1));
    field->value = 0;
    if (!field->number)
        return cursor_fail(&start, "found the invalid field number 0");
    switch (field->type) {
    case WIRE_VARINT:
        field->body = *message;
        field->value = cursor_varint(message);
        field->body.rest.size -= message->rest.size;
        break;
    case WIRE_BYTES:
        field->body = cursor_take(message, cursor_varint(message));
        break;
    case WIRE_FIXED64:
        field->body = cursor_take(message, sizeof(uint64_t));
        break;
    case WIRE_FIXED32:
        field->body = cursor_take(message, sizeof(uint32_t));
        break;
    default:
        return cursor_fail(&start, "expected a field, found the unknown wire type %u", field->type);
    }
    return cursor_ok(message);
}

bool wire_expect(struct wire_field *field, enum wire_type type)
{
    return field->type == type ||
           cursor_fail(&field->body, "expected wire type %u for field %" PRIu64 ", found %u", type,
                       field->number, field->type);
}

bool wire_expect_varints(struct wire_field *field)
{
    return field->type == WIRE_BYTES || wire_expect(field, WIRE_VARINT);
}

void wire_read_varints(struct cursor message, uint64_t *values, size_t last)
{
    memset(values, 0, (last + 1) * sizeof *values);
    for (struct wire_field field; wire_next(&message, &field);)
        if (field.number <= last && wire_expect(&field, WIRE_VARINT))
            values[field.number] = field.value;
}

uint64_t wire_find_varint(struct cursor message, uint64_t number)
{
    uint64_t value = 0;
    for (struct wire_field field; wire_next(&message, &field);)
        if (field.number == number)
            value = field.value;
    return value;
}
