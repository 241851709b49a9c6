/* The fields of a protobuf message. As with any cursor, the first failure is kept. */
#pragma once

#include "loaders/input/cursor.h"
#include "loaders/syntax/pprof_schema.h"

struct wire_field {
    uint64_t number;
    enum wire_type type;
    uint64_t value;     /* of a varint */
    struct cursor body; /* the bytes of the value, whatever its type */
};

/* Takes the next field. Returns false at the end of the message or after a failure. */
bool wire_next(struct cursor *message, struct wire_field *field);

/* Fails unless the field has this type. */
bool wire_expect(struct wire_field *field, enum wire_type type);

/* Fails unless the field's body is varints: one, or a packed list. */
bool wire_expect_varints(struct wire_field *field);

/* Reads fields 1 to `last` of a message, which must be varints, into `values` by their numbers. */
void wire_read_varints(struct cursor message, uint64_t *values, size_t last);

/* The value of the last varint with this number; 0 if there is none. */
uint64_t wire_find_varint(struct cursor message, uint64_t number);
