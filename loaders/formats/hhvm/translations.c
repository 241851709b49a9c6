/* A translation is one piece of profiling code: a run of bytecode for some input types, or a
 * function's prologue for some number of arguments. */
#include <inttypes.h>

#include "loaders/formats/hhvm/references.h"
#include "loaders/formats/hhvm/types.h"

enum { END_OF_TRANSLATIONS = -1, KIND_BODY = 3, KIND_PROLOGUE = 6, STRICTEST_GUARD = 5 };

struct location {
    const char *kind;
    int32_t index;
};

static int32_t read_i32(struct hhvm_dump *dump)
{
    return (int32_t)cursor_u32(&dump->cursor);
}

static void expect_i32(struct hhvm_dump *dump, int32_t expected, const char *what)
{
    int32_t found = read_i32(dump);
    if (found != expected)
        cursor_fail(&dump->cursor, "expected %s to be %" PRId32 ", found %" PRId32, what, expected,
                    found);
}

/* Reads a list. What its items add to the description follows `label`, with commas between. */
static void read_list(struct hhvm_dump *dump, const char *label,
                      void (*read_item)(struct hhvm_dump *dump))
{
    struct buffer *out = &dump->descriptions;
    size_t start = out->size;
    for (uint32_t left = cursor_u32(&dump->cursor); left && cursor_ok(&dump->cursor); left--) {
        size_t before = out->size;
        buffer_add_text(out, before == start ? label : ", ");
        size_t labelled = out->size;
        read_item(dump);
        if (out->size == labelled)
            out->size = before;
    }
}

static void skip_list(struct hhvm_dump *dump, void (*skip_item)(struct hhvm_dump *dump))
{
    for (uint32_t left = cursor_u32(&dump->cursor); left && cursor_ok(&dump->cursor); left--)
        skip_item(dump);
}

static struct location read_location(struct hhvm_dump *dump)
{
    static const char *const kinds[] = {"local", "stack", "member base", "class reference"};
    uint64_t kind = hhvm_expect_at_most(dump, cursor_u32(&dump->cursor), ARRAY_LEN(kinds) - 1,
                                        "a kind of location");
    return (struct location){kinds[kind], read_i32(dump)};
}

static void skip_bool(struct hhvm_dump *dump)
{
    hhvm_expect_at_most(dump, cursor_u8(&dump->cursor), 1, "a boolean");
}

static void skip_type(struct hhvm_dump *dump)
{
    hhvm_read_type(dump);
}

static void skip_typed_location(struct hhvm_dump *dump)
{
    read_location(dump);
    hhvm_read_type(dump);
}

static void skip_reference_argument(struct hhvm_dump *dump)
{
    hhvm_read_position(dump);
    skip_bool(dump);
}

static void skip_reference_check(struct hhvm_dump *dump)
{
    skip_list(dump, skip_bool);
    skip_list(dump, skip_bool);
    cursor_u64(&dump->cursor);
}

static void read_guard(struct hhvm_dump *dump)
{
    struct location location = read_location(dump);
    struct hhvm_type type = hhvm_read_type(dump);
    hhvm_expect_at_most(dump, cursor_u8(&dump->cursor), STRICTEST_GUARD, "a guard's strictness");
    buffer_add_text(&dump->descriptions, location.kind);
    hhvm_add_number(&dump->descriptions, " ", location.index);
    buffer_add_text(&dump->descriptions, " is ");
    hhvm_describe_type(&dump->descriptions, dump, &type);
}

static void read_callee(struct hhvm_dump *dump)
{
    hhvm_read_position(dump);
    hhvm_object_id callee = hhvm_read_function(dump, HHVM_OPTIONAL);
    if (callee)
        hhvm_add_function_name(&dump->descriptions, dump, callee);
}

static void read_predecessor(struct hhvm_dump *dump)
{
    hhvm_add_number(&dump->descriptions, "#", read_i32(dump));
}

static void read_block(struct hhvm_dump *dump, int32_t id)
{
    expect_i32(dump, id, "the id of a block");
    hhvm_read_position(dump);
    read_i32(dump); /* the number of instructions */
    read_i32(dump); /* the depth of the stack */
    expect_i32(dump, id, "the translation of a block");
    skip_list(dump, skip_typed_location); /* predictions */
    read_list(dump, "; guards: ", read_guard);
    skip_list(dump, skip_reference_argument);
    skip_list(dump, skip_reference_check);
    read_list(dump, "; known callees: ", read_callee);
    skip_list(dump, skip_typed_location); /* changed on exit */
    skip_list(dump, skip_typed_location); /* refined on exit */
}

static void read_region(struct hhvm_dump *dump, int32_t id)
{
    expect_i32(dump, 1, "the number of blocks");
    read_block(dump, id);
    read_list(dump, "; predecessors: ", read_predecessor);
    expect_i32(dump, 1, "the number of links");
    expect_i32(dump, id, "the block of a link");
    read_i32(dump);             /* the previous retranslation */
    read_i32(dump);             /* the next one */
    skip_type(dump);            /* the context of inlined code */
    skip_list(dump, skip_type); /* and its inputs */
}

static void read_code(struct hhvm_dump *dump, struct hhvm_translation *translation)
{
    struct buffer *out = &dump->descriptions;
    int32_t kind = read_i32(dump);
    if (kind != KIND_BODY && kind != KIND_PROLOGUE)
        cursor_fail(&dump->cursor, "expected a translation of kind 3 or 6, found %" PRId32, kind);
    struct hhvm_position start = hhvm_read_position(dump);
    translation->function = start.function;
    hhvm_add_number(out, "#", translation->id);
    if (kind == KIND_PROLOGUE) {
        translation->start = (struct hhvm_start){"prologue", .number = read_i32(dump)};
        buffer_add_text(out, ": prologue");
        return;
    }
    translation->start = (struct hhvm_start){"bc", .number = start.offset};
    hhvm_add_number(out, ": bc ", start.offset);
    hhvm_add_number(out, "-", read_i32(dump));
    if (start.resumed)
        buffer_printf(out, ", resumed %s", start.resumed);
    read_region(dump, translation->id);
}

static int64_t read_executions(struct hhvm_dump *dump)
{
    int64_t counter = (int64_t)cursor_u64(&dump->cursor), executions;
    if (__builtin_sub_overflow(dump->counter_start, counter, &executions) || executions < 0)
        cursor_fail(&dump->cursor,
                    "a counter that counts down from %" PRId64 " cannot have the value %" PRId64,
                    dump->counter_start, counter);
    return executions;
}

bool hhvm_read_translation(struct hhvm_dump *dump)
{
    struct hhvm_translation translation = {.id = read_i32(dump)};
    if (translation.id == END_OF_TRANSLATIONS)
        return false;
    int32_t previous = dump->translations.count ? array_last(&dump->translations).id : -1;
    if (translation.id <= previous)
        cursor_fail(&dump->cursor, "expected a translation id above %" PRId32 ", found %" PRId32,
                    previous, translation.id);
    translation.description.start = dump->descriptions.size;
    read_code(dump, &translation);
    translation.executions = read_executions(dump);
    hhvm_add_number(&dump->descriptions, "; count ", translation.executions);
    translation.description.end = dump->descriptions.size;
    array_push(&dump->translations, translation);
    return true;
}
