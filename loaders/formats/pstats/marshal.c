#include "loaders/formats/pstats/marshal.h"

#include <math.h>

enum { FLAG_SHARED = 0x80, MOST_ITEMS = 8, DIGIT_BITS = 15, MOST_DIGITS = 4 };

static bool has_bytes(struct marshal *marshal, size_t count)
{
    if (count <= marshal->cursor.rest.size)
        return true;
    marshal->is_cut |= cursor_ok(&marshal->cursor);
    return cursor_fail(&marshal->cursor, "the file is cut short");
}

static inline uint64_t read_unsigned(struct marshal *marshal, size_t size)
{
    return has_bytes(marshal, size) ? cursor_unsigned(&marshal->cursor, size) : 0;
}

static int64_t read_long(struct marshal *marshal)
{
    int64_t count = (int32_t)read_unsigned(marshal, 4), value = 0;
    if (llabs(count) > MOST_DIGITS)
        return cursor_fail(&marshal->cursor, "an integer is past the limit of 2^60");
    for (int64_t i = 0; i < llabs(count); i++)
        value += (int64_t)read_unsigned(marshal, 2) << (DIGIT_BITS * i);
    return count < 0 ? -value : value;
}

static double read_real(struct marshal *marshal)
{
    uint64_t bits = read_unsigned(marshal, sizeof bits);
    double real;
    memcpy(&real, &bits, sizeof real);
    if (!isfinite(real))
        cursor_fail(&marshal->cursor, "a time is not a finite number");
    return real;
}

static struct span read_text(struct marshal *marshal, size_t length_size)
{
    size_t size = (size_t)read_unsigned(marshal, length_size);
    return has_bytes(marshal, size) ? cursor_bytes(&marshal->cursor, size) : SPAN("");
}

static bool read_index(struct marshal *marshal, size_t count, size_t *index)
{
    *index = (size_t)read_unsigned(marshal, 4);
    return *index < count ||
           cursor_fail(&marshal->cursor,
                       "found a reference to object %zu, but only %zu are defined", *index, count);
}

static void read_reference(struct marshal *marshal, struct marshal_value *value)
{
    size_t index;
    if (!read_index(marshal, marshal->shared.count, &index))
        return;
    *value = marshal->shared.items[index];
    if (value->type == MARSHAL_INVALID)
        cursor_fail(&marshal->cursor, "found a reference to a dictionary or an unfinished object");
}

static void read_string(struct marshal *marshal, int code, struct marshal_value *value)
{
    value->type = MARSHAL_STRING;
    size_t index;
    if (code != 'R')
        value->text = read_text(marshal, code == 'z' || code == 'Z' ? 1 : 4);
    else if (read_index(marshal, marshal->interned.count, &index))
        value->text = marshal->interned.items[index];
    if (code == 't')
        array_push(&marshal->interned, value->text);
}

/* Reads all of an object but the items of a tuple. */
static void read_body(struct marshal *marshal, int code, struct marshal_value *value)
{
    switch (code) {
    case '0':
        value->type = MARSHAL_END;
        break;
    case 'N':
    case 'T':
    case 'F':
        value->type = MARSHAL_CONSTANT;
        break;
    case 'i':
    case 'I':
    case 'l':
        value->type = MARSHAL_INTEGER;
        value->integer = code == 'i'   ? (int32_t)read_unsigned(marshal, 4)
                         : code == 'I' ? (int64_t)read_unsigned(marshal, 8)
                                       : read_long(marshal);
        break;
    case 'g':
        value->type = MARSHAL_REAL;
        value->real = read_real(marshal);
        break;
    case 's':
    case 't':
    case 'u':
    case 'a':
    case 'A':
    case 'z':
    case 'Z':
    case 'R':
        read_string(marshal, code, value);
        break;
    case '(':
    case ')':
        value->type = MARSHAL_TUPLE;
        value->item_count = (size_t)read_unsigned(marshal, code == '(' ? 4 : 1);
        break;
    case '{':
        value->type = MARSHAL_DICTIONARY;
        break;
    case 'c':
        cursor_fail(&marshal->cursor, "cannot read the code object that 'python -m profile -o' "
                                      "writes: record with 'python -m cProfile -o'");
        break;
    default:
        cursor_fail(&marshal->cursor, "expected a Python object, found the type 0x%02x", code);
    }
}

/* Returns false for a reference. A new object takes its id before its items take theirs. */
static inline bool start_object(struct marshal *marshal, struct marshal_value *value)
{
    int code = (int)read_unsigned(marshal, 1);
    *value = (struct marshal_value){MARSHAL_INVALID, MARSHAL_NOT_SHARED};
    if (code == 'r') {
        read_reference(marshal, value);
        return false;
    }
    if (code & FLAG_SHARED) {
        value->id = (uint32_t)marshal->shared.count;
        array_push(&marshal->shared, *value);
    }
    read_body(marshal, code & ~FLAG_SHARED, value);
    if (value->id != MARSHAL_NOT_SHARED && value->type != MARSHAL_TUPLE &&
        value->type != MARSHAL_DICTIONARY)
        marshal->shared.items[value->id] = *value;
    return true;
}

static void read_items(struct marshal *marshal, struct marshal_value *tuple)
{
    if (tuple->item_count > MOST_ITEMS) {
        cursor_fail(&marshal->cursor, "a tuple of %zu items is too long for a pstats file",
                    tuple->item_count);
        return;
    }
    tuple->first_item = marshal->items.count;
    array_reserve(&marshal->items, tuple->first_item + MOST_ITEMS);
    bool has_dictionary = false;
    for (size_t i = 0; i < tuple->item_count; i++) {
        struct marshal_value *item = &marshal->items.items[tuple->first_item + i];
        start_object(marshal, item);
        if (item->type == MARSHAL_TUPLE || has_dictionary)
            cursor_fail(&marshal->cursor, "objects are nested in a way that pstats does not use");
        has_dictionary = item->type == MARSHAL_DICTIONARY;
    }
    if (tuple->id != MARSHAL_NOT_SHARED && !has_dictionary) {
        marshal->items.count += tuple->item_count;
        marshal->shared.items[tuple->id] = *tuple;
    }
}

struct marshal_value marshal_read(struct marshal *marshal)
{
    struct marshal_value value;
    if (start_object(marshal, &value) && value.type == MARSHAL_TUPLE)
        read_items(marshal, &value);
    if (!cursor_ok(&marshal->cursor))
        value.type = MARSHAL_INVALID;
    return value;
}

void marshal_free(struct marshal *marshal)
{
    array_free(&marshal->shared);
    array_free(&marshal->items);
    array_free(&marshal->interned);
}
