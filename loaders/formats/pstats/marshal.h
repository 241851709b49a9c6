/* As much of Python's `marshal` encoding as a profile needs. */
#pragma once

#include "loaders/input/cursor.h"
#include "model/base/memory.h"

#define MARSHAL_NOT_SHARED UINT32_MAX

enum marshal_type {
    MARSHAL_INVALID, /* the cursor has failed */
    MARSHAL_END,     /* of a dictionary */
    MARSHAL_CONSTANT,
    MARSHAL_INTEGER,
    MARSHAL_REAL,
    MARSHAL_STRING,
    MARSHAL_TUPLE,
    MARSHAL_DICTIONARY,
};

struct marshal_value {
    enum marshal_type type;
    uint32_t id; /* the same each time that a shared object is read, or MARSHAL_NOT_SHARED */
    union {
        int64_t integer;
        double real;      /* always finite */
        struct span text; /* within the file */
        struct {
            size_t first_item, item_count;
        };
    };
};

/* All zeros but for the cursor to begin with. */
struct marshal {
    struct cursor cursor;
    bool is_cut;                        /* the cursor failed because the data ended */
    ARRAY(struct marshal_value) shared; /* the objects that later ones may refer to */
    ARRAY(struct marshal_value) items;  /* of the shared tuples, and then of the latest other one */
    ARRAY(struct span) interned;        /* Python 2's shared strings */
};

/* Reads the next object. A dictionary is only opened: the next reads give its keys and values, up
 * to MARSHAL_END. A tuple holds no other tuple, and a dictionary only as its last item. */
struct marshal_value marshal_read(struct marshal *marshal);

/* The items of the tuple that was read last, or NULL unless the value is a tuple of so many. */
static inline const struct marshal_value *marshal_items(const struct marshal *marshal,
                                                        struct marshal_value value, size_t count)
{
    return value.type == MARSHAL_TUPLE && value.item_count == count
               ? marshal->items.items + value.first_item
               : NULL;
}

void marshal_free(struct marshal *marshal);
