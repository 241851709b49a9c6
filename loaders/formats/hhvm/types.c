#include "loaders/formats/hhvm/types.h"

#include <inttypes.h>

#include "loaders/formats/hhvm/references.h"

#define BITS(first, count) (((UINT64_C(1) << (count)) - 1) << (first))

#define TYPE_BOOL BITS(2, 1)
#define TYPE_INT BITS(3, 1)
#define TYPE_DOUBLE BITS(4, 1)
#define TYPE_STATIC_STRING BITS(5, 1)
#define TYPE_ARRAYS BITS(8, 12)
#define TYPE_VALUES BITS(0, REFERENCE_SHIFT)
#define TYPE_CLASS BITS(45, 1)
#define TYPE_FUNCTION BITS(46, 1)
#define TYPE_CLASS_CONTEXT BITS(49, 1)

enum {
    REFERENCE_SHIFT = 22, /* from a value's bit to that of a PHP reference to it */
    NO_POINTER = 0x1000,
    LARGEST_POINTER = 0x1fff,
    ARRAY_KIND_IS_VALID = 2,
};

static const struct {
    uint64_t bits;
    const char *name;
} basic_types[] = {
    {BITS(0, 1), "uninit"},  {BITS(1, 1), "null"},        {TYPE_BOOL, "bool"},
    {TYPE_INT, "int"},       {TYPE_DOUBLE, "double"},     {BITS(5, 3), "string"},
    {BITS(8, 3), "array"},   {BITS(11, 3), "vec"},        {BITS(14, 3), "dict"},
    {BITS(17, 3), "keyset"}, {BITS(20, 1), "object"},     {BITS(21, 1), "resource"},
    {TYPE_CLASS, "class"},   {TYPE_FUNCTION, "function"}, {BITS(44, 1) | BITS(47, 17), "internal"},
};

static const char *const array_kinds[] = {"packed",  "mixed", "empty", "APC",
                                          "globals", "dict",  "vec",   "keyset"};

struct hhvm_type hhvm_read_basic_type(struct hhvm_dump *dump)
{
    struct hhvm_type type = {.bits = cursor_u64(&dump->cursor)};
    type.pointer = cursor_u16(&dump->cursor);
    if (type.pointer > LARGEST_POINTER || !type.pointer != !type.bits)
        cursor_fail(&dump->cursor,
                    "found an invalid type, with the bits 0x%" PRIx64 " and the pointer kind 0x%x",
                    type.bits, type.pointer);
    return type;
}

/* The bits of a plain value; 0 for a pointer, whose constants are raw words whatever it points to.
 */
static uint64_t value_bits(const struct hhvm_type *type)
{
    return type->pointer == NO_POINTER ? type->bits : 0;
}

static bool is_class(uint64_t bits)
{
    return bits == TYPE_CLASS || bits == TYPE_CLASS_CONTEXT;
}

static void read_constant(struct hhvm_dump *dump, struct hhvm_type *type)
{
    uint64_t bits = value_bits(type);
    if (is_class(bits))
        type->object = hhvm_read_class(dump, HHVM_REQUIRED);
    else if (bits == TYPE_FUNCTION)
        type->object = hhvm_read_function(dump, HHVM_REQUIRED);
    else if (bits == TYPE_STATIC_STRING)
        type->object = hhvm_read_string(dump);
    else if (bits && !(bits & ~TYPE_ARRAYS))
        hhvm_skip_array(dump);
    else
        type->word = cursor_u64(&dump->cursor);
}

struct hhvm_type hhvm_read_type(struct hhvm_dump *dump)
{
    struct hhvm_type type = hhvm_read_basic_type(dump);
    type.specialization = (enum hhvm_specialization)hhvm_expect_at_most(
        dump, cursor_u8(&dump->cursor), HHVM_ARRAY_DETAIL, "a type specialization");
    if (type.specialization == HHVM_CONSTANT)
        read_constant(dump, &type);
    else if (type.specialization == HHVM_ARRAY_DETAIL)
        type.word = cursor_u64(&dump->cursor);
    else if (type.specialization != HHVM_UNSPECIALIZED)
        type.object = hhvm_read_class(dump, HHVM_REQUIRED);
    return type;
}

/* Appends "|NAME" for each member, and leaves out the bar where the text is still at `start`. */
static void add_members(struct buffer *out, size_t start, uint64_t bits, const char *prefix)
{
    if ((bits & TYPE_VALUES) == TYPE_VALUES) {
        buffer_printf(out, "%s%sany", out->size > start ? "|" : "", prefix);
        bits &= ~TYPE_VALUES;
    }
    for (size_t i = 0; i < ARRAY_LEN(basic_types); i++) {
        if (bits & basic_types[i].bits) {
            buffer_add_text(out, out->size > start ? "|" : "");
            buffer_add_text(out, prefix);
            buffer_add_text(out, basic_types[i].name);
        }
    }
}

static void describe_constant(struct buffer *out, const struct hhvm_dump *dump,
                              const struct hhvm_type *type)
{
    uint64_t bits = value_bits(type);
    double real;
    memcpy(&real, &type->word, sizeof real);
    buffer_add_text(out, " = ");
    if (is_class(bits))
        hhvm_add_class_name(out, dump, type->object);
    else if (bits == TYPE_FUNCTION)
        hhvm_add_function_name(out, dump, type->object);
    else if (bits == TYPE_STATIC_STRING)
        buffer_printf(out, "\"%.*s\"", SPAN_ARG(hhvm_object(&dump->objects, type->object)->name));
    else if (bits == TYPE_BOOL)
        buffer_add_text(out, (uint8_t)type->word ? "true" : "false");
    else if (bits == TYPE_INT)
        buffer_printf(out, "%" PRId64, (int64_t)type->word);
    else if (bits == TYPE_DOUBLE)
        buffer_printf(out, "%.15g", real);
    else
        buffer_add_text(out, "a constant");
}

void hhvm_describe_type(struct buffer *out, const struct hhvm_dump *dump,
                        const struct hhvm_type *type)
{
    if (!value_bits(type))
        buffer_add_text(out, type->bits ? "pointer to " : "nothing");
    size_t start = out->size;
    add_members(out, start, type->bits, "");
    add_members(out, start, type->bits >> REFERENCE_SHIFT & TYPE_VALUES, "&");
    uint8_t array_kind = (uint8_t)(type->word >> 8);
    if (type->specialization == HHVM_CONSTANT) {
        describe_constant(out, dump, type);
    } else if (type->object) {
        buffer_add_text(out, type->specialization == HHVM_EXACT_CLASS ? " = " : " <= ");
        hhvm_add_class_name(out, dump, type->object);
    } else if (type->word & ARRAY_KIND_IS_VALID && array_kind < ARRAY_LEN(array_kinds)) {
        buffer_printf(out, " (%s)", array_kinds[array_kind]);
    }
}
