/* The layout of April 2018: array types, functions, translations, target profiles. It has no magic
 * and no lengths, so it is known by its first tokens and can only be read from front to back. */
#include "loaders/formats/hhvm/forms.h"
#include "loaders/formats/hhvm/references.h"

#define END_OF_EMPTY_PROFILE SPAN("\xff\xff\xff\xff\0\0\0\0")

static bool is_definition(uint64_t token)
{
    return token & 1 && token > 1 && token < HHVM_TOKEN_LIMIT;
}

/* Returns false at a word that is no token; the cursor fails only if the bytes run out. */
static bool skip_array_types(struct cursor *cursor)
{
    for (uint32_t left = cursor_u32(cursor); left && cursor_ok(cursor); left--) {
        uint64_t token = cursor_u64(cursor);
        if (token & 1 || token >= HHVM_TOKEN_LIMIT)
            return false;
    }
    return true;
}

/* The first function can refer to nothing known: its name, unit or class is defined with it. */
static bool starts_with_function(struct cursor *cursor)
{
    uint64_t token = cursor_u64(cursor);
    if (!token) {
        cursor_u64(cursor);
        return span_equal(cursor->rest, END_OF_EMPTY_PROFILE);
    }
    bool is_builtin = cursor_u32(cursor) > INT32_MAX;
    if (!is_builtin)
        cursor_u32(cursor);
    return is_definition(token) && is_definition(cursor_u64(cursor));
}

enum bid hhvm_serialized_bid(struct head head)
{
    struct error error = {0};
    struct cursor cursor = cursor_over(head.bytes, &error);
    if (!skip_array_types(&cursor))
        return BID_NO;
    if (!cursor_ok(&cursor))
        return head.bytes.size == HEAD_BYTES ? BID_PLAUSIBLE : BID_NO;
    return starts_with_function(&cursor) ? BID_LIKELY : BID_NO;
}

static bool read_profiled_function(struct hhvm_dump *dump)
{
    if (hhvm_read_function(dump, HHVM_OPTIONAL))
        return true;
    dump->counter_start = (int64_t)hhvm_expect_at_most(dump, cursor_u64(&dump->cursor), INT64_MAX,
                                                       "an initial counter value");
    return false;
}

static void read_record(struct hhvm_dump *dump)
{
    static bool (*const readers[])(struct hhvm_dump * dump) = {
        [HHVM_FUNCTIONS] = read_profiled_function,
        [HHVM_TRANSLATIONS] = hhvm_read_translation,
        [HHVM_TARGETS] = hhvm_read_target,
    };
    if (!readers[dump->part](dump))
        dump->part++;
    dump->record++;
    if (dump->part == HHVM_END && cursor_more(&dump->cursor))
        cursor_fail(&dump->cursor, "%zu bytes follow the last target profile",
                    dump->cursor.rest.size);
}

static struct hhvm_checkpoint checkpoint_of(const struct hhvm_dump *dump)
{
    return (struct hhvm_checkpoint){
        .offset = cursor_offset(&dump->cursor),
        .record = dump->record,
        .part = dump->part,
        .guesses = dump->guesses.used,
        .objects = dump->objects.list.count,
        .named_classes = dump->objects.named_classes.count,
        .translations = dump->translations.count,
        .targets = dump->targets.count,
        .description_bytes = dump->descriptions.size,
    };
}

static void restore_checkpoint(struct hhvm_dump *dump, const struct hhvm_checkpoint *checkpoint)
{
    *dump->cursor.error = (struct error){0};
    dump->cursor = cursor_at(&dump->cursor, checkpoint->offset);
    dump->record = checkpoint->record;
    dump->part = checkpoint->part;
    hhvm_objects_forget(&dump->objects, checkpoint->objects, checkpoint->named_classes);
    dump->translations.count = checkpoint->translations;
    dump->targets.count = checkpoint->targets;
    dump->descriptions.size = checkpoint->description_bytes;
}

/* On failure, `furthest` is the error of the attempt that read the most records. */
static bool read_records(struct hhvm_dump *dump, struct error *furthest)
{
    while (dump->part != HHVM_END) {
        dump->guesses.checkpoint = checkpoint_of(dump);
        read_record(dump);
        if (cursor_ok(&dump->cursor))
            continue;
        if (hhvm_guesses_note_failure(&dump->guesses))
            *furthest = *dump->cursor.error;
        const struct hhvm_checkpoint *checkpoint = hhvm_guesses_backtrack(&dump->guesses);
        if (!checkpoint)
            return false;
        restore_checkpoint(dump, checkpoint);
    }
    return true;
}

bool hhvm_serialized_load(struct load *load)
{
    struct error fault = {0}, furthest = {0};
    struct hhvm_dump dump = {
        .cursor = cursor_over(input_peek_all(load->input), &fault),
        .objects = hhvm_objects_new(),
    };
    if (!skip_array_types(&dump.cursor))
        cursor_fail(&dump.cursor, "expected the token of an array type");
    bool read = read_records(&dump, &furthest);
    if (read) {
        load_set_version(load, "serialized, April 2018");
        hhvm_dump_build(&dump, load->builder);
    } else {
        error_at(&load->error, furthest.position,
                 "cannot read this as HHVM profile data in the layout of April 2018: %s",
                 furthest.message);
    }
    hhvm_objects_free(&dump.objects);
    array_free(&dump.guesses.list);
    array_free(&dump.translations);
    array_free(&dump.targets);
    buffer_free(&dump.descriptions);
    return read;
}
