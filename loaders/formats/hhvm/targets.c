/* A target profile is what one instruction of one translation saw. There are nine kinds. */
#include <inttypes.h>

#include "loaders/formats/hhvm/references.h"
#include "loaders/formats/hhvm/types.h"

enum kind {
    KIND_ARRAY_KIND = 4,
    KIND_ARRAY_OFFSET,
    KIND_CLASS_CONSTANT,
    KIND_DECREMENT,
    KIND_METHOD,
    KIND_REFERENCE_COUNT,
    KIND_RELEASE_VARIABLES,
    KIND_SWITCH,
    KIND_TYPE,
    KIND_LIMIT,
};

enum { MOST_COUNTERS = 4, OFFSET_SLOTS = 4 };

/* The sizes a kind may have in HHVM's memory, and its counters if it is nothing but counters. */
static const struct layout {
    uint32_t size, low_pointer_size;
    const char *counters[MOST_COUNTERS];
} layouts[KIND_LIMIT] = {
    [KIND_ARRAY_KIND] = {16, .counters = {"empty", "packed", "mixed", "other"}},
    [KIND_ARRAY_OFFSET] = {.size = 40},
    [KIND_CLASS_CONSTANT] = {.size = 4},
    [KIND_DECREMENT] = {8, .counters = {"executed", "countable", "freed", "survived"}},
    [KIND_METHOD] = {16, .low_pointer_size = 8},
    [KIND_REFERENCE_COUNT] = {6, .counters = {"executed", "countable", "changed"}},
    [KIND_RELEASE_VARIABLES] = {4, .counters = {"executed", "released"}},
    [KIND_TYPE] = {.size = 24},
};

static bool is_possible(uint32_t kind, uint32_t size)
{
    if (kind == KIND_SWITCH)
        return size % sizeof(uint32_t) == 0;
    return kind < KIND_LIMIT &&
           (size == layouts[kind].size || size == layouts[kind].low_pointer_size);
}

static void read_counters(struct buffer *out, struct cursor payload, const struct layout *layout)
{
    size_t count = 1;
    while (count < MOST_COUNTERS && layout->counters[count])
        count++;
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(out, i ? ", " : "");
        buffer_add_text(out, layout->counters[i]);
        hhvm_add_number(out, " ", (int64_t)cursor_unsigned(&payload, layout->size / count));
    }
}

static void read_array_offsets(struct buffer *out, struct cursor payload)
{
    for (int slot = 0; slot < OFFSET_SLOTS; slot++) {
        int32_t position = (int32_t)cursor_u32(&payload);
        uint32_t hits = cursor_u32(&payload);
        if (position >= 0)
            buffer_printf(out, "%" PRIu32 " at position %" PRId32 ", ", hits, position);
    }
    buffer_printf(out, "%" PRIu32 " elsewhere", cursor_u32(&payload));
}

static void read_class_constant(struct buffer *out, struct cursor payload)
{
    uint32_t slot_plus_one = cursor_u32(&payload);
    if (!slot_plus_one || slot_plus_one == UINT32_MAX)
        buffer_add_text(out, slot_plus_one ? "several slots" : "nothing seen");
    else
        buffer_printf(out, "always slot %" PRIu32, slot_plus_one - 1);
}

static void read_switch(struct buffer *out, struct cursor payload)
{
    for (size_t entry = 0; payload.rest.size > sizeof(uint32_t); entry++)
        buffer_printf(out, "case %zu: %" PRIu32 ", ", entry, cursor_u32(&payload));
    buffer_printf(out, "default: %" PRIu32, cursor_u32(&payload));
}

static void read_method(struct hhvm_dump *dump)
{
    enum { ONE_CLASS, ONE_METHOD, OVERRIDES, IMPLEMENTATIONS, NO_PATTERN };
    static const char *const phrases[] = {
        [ONE_CLASS] = "always ",
        [ONE_METHOD] = "always ",
        [OVERRIDES] = "overrides of ",
        [IMPLEMENTATIONS] = "implementations of ",
    };
    struct buffer *out = &dump->descriptions;
    uint64_t tag = hhvm_expect_at_most(dump, cursor_u8(&dump->cursor), NO_PATTERN, "a method tag");
    hhvm_object_id function = hhvm_read_function(dump, HHVM_OPTIONAL);
    hhvm_object_id class = hhvm_read_class(dump, HHVM_OPTIONAL);
    if (tag == NO_PATTERN || !function) {
        buffer_add_text(out, tag == ONE_CLASS ? "never executed" : "no pattern");
        return;
    }
    buffer_add_text(out, phrases[tag]);
    hhvm_add_function_name(out, dump, function);
    if (tag == ONE_CLASS && class) {
        buffer_add_text(out, " on ");
        hhvm_add_class_name(out, dump, class);
    }
}

/* The type's specialization is skipped: it holds raw pointers that the file may not define. */
static void read_types_seen(struct hhvm_dump *dump)
{
    uint64_t end = cursor_offset(&dump->cursor) + layouts[KIND_TYPE].size;
    struct hhvm_type type = hhvm_read_basic_type(dump);
    cursor_bytes(&dump->cursor, end - cursor_offset(&dump->cursor));
    hhvm_describe_type(&dump->descriptions, dump, &type);
}

static void read_payload(struct hhvm_dump *dump, enum kind kind, uint32_t size)
{
    struct buffer *out = &dump->descriptions;
    if (kind == KIND_METHOD)
        read_method(dump);
    else if (kind == KIND_TYPE)
        read_types_seen(dump);
    else if (kind == KIND_ARRAY_OFFSET)
        read_array_offsets(out, cursor_take(&dump->cursor, size));
    else if (kind == KIND_CLASS_CONSTANT)
        read_class_constant(out, cursor_take(&dump->cursor, size));
    else if (kind == KIND_SWITCH)
        read_switch(out, cursor_take(&dump->cursor, size));
    else
        read_counters(out, cursor_take(&dump->cursor, size), &layouts[kind]);
}

bool hhvm_read_target(struct hhvm_dump *dump)
{
    struct cursor *cursor = &dump->cursor;
    uint32_t size = cursor_u32(cursor);
    if (!size)
        return false;
    hhvm_object_id string = hhvm_read_string(dump);
    struct hhvm_object name = *hhvm_object(&dump->objects, string);
    uint32_t kind = cursor_u32(cursor);
    if (!is_possible(kind, size))
        cursor_fail(cursor,
                    "found an unknown target profile, of kind %" PRIu32 " and size %" PRIu32, kind,
                    size);
    cursor_u32(cursor); /* padding */
    struct hhvm_target target = {.translation = (int32_t)cursor_u32(cursor)};
    target.offset = (int32_t)cursor_u32(cursor);
    /* A build with 32-bit pointers leaves junk in the upper half. */
    if ((uint32_t)cursor_u64(cursor) != (uint32_t)name.key)
        cursor_fail(cursor, "a target profile's symbol does not refer to its name");
    if (!cursor_ok(cursor))
        return false;

    target.description.start = dump->descriptions.size;
    buffer_printf(&dump->descriptions, "%.*s", SPAN_ARG(name.name));
    hhvm_add_number(&dump->descriptions, " at bc ", target.offset);
    hhvm_add_number(&dump->descriptions, " of #", target.translation);
    buffer_add_text(&dump->descriptions, ": ");
    read_payload(dump, (enum kind)kind, size);
    target.description.end = dump->descriptions.size;
    array_push(&dump->targets, target);
    return true;
}
