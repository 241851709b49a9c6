#include "loaders/formats/memprof/stacks.h"

#include <inttypes.h>

#include "loaders/formats/memprof/table.h"
#include "loaders/formats/memprof/words.h"
#include "model/base/limits.h"

enum {
    FRAME_BYTES = 17,
    SHORT_ITEM_BYTES = 2 * sizeof(uint64_t) + FRAME_BYTES,
    LENGTHS_BYTES = 2 * sizeof(uint64_t),
    TABLE_ALIGNMENT = 8,
};

static void read_frame(struct stored_stacks *stacks, struct cursor *cursor)
{
    struct stored_frame frame = {key_table_intern(&stacks->guids, cursor_u64(cursor))};
    frame.line_offset = cursor_u32(cursor);
    frame.column = cursor_u32(cursor);
    frame.is_inlined = cursor_u8(cursor);
    array_push(&stacks->frames, frame);
}

/* `number` is what the id must be given if it is new. */
static void read_new_id(struct key_table *ids, struct cursor *item, size_t number)
{
    uint64_t id = cursor_u64(item);
    if (key_table_intern(ids, id) != number)
        cursor_fail(item, "the id 0x%" PRIx64 " is defined twice: the file is damaged", id);
}

static bool items_fill(const struct table *table, uint64_t payload_size, uint64_t item_size)
{
    uint64_t used = table_used_buckets(table) * sizeof(uint16_t) + table->item_count * item_size;
    return payload_size - used < TABLE_ALIGNMENT;
}

/* Items with and without their two lengths share a version number: only the size tells which. */
void stored_stacks_read_frame_table(struct stored_stacks *stacks, const struct cursor *file,
                                    uint64_t payload_offset, uint64_t index_offset)
{
    struct table table = table_open(file, index_offset);
    uint64_t payload_size = index_offset - payload_offset;
    stacks->has_short_frames = !items_fill(&table, payload_size, SHORT_ITEM_BYTES + LENGTHS_BYTES);
    if (stacks->has_short_frames && !items_fill(&table, payload_size, SHORT_ITEM_BYTES))
        cursor_fail(&table.buckets, "the frame table has an invalid size: "
                                    "the file is damaged");
    while (table_next(&table)) {
        cursor_bytes(&table.item, stacks->has_short_frames ? 0 : LENGTHS_BYTES);
        read_new_id(&stacks->frame_ids, &table.item, stacks->frames.count);
        read_frame(stacks, &table.item);
    }
}

void stored_stacks_read_stack_table(struct stored_stacks *stacks, const struct cursor *file,
                                    uint64_t index_offset)
{
    for (struct table table = table_open(file, index_offset); table_next(&table);) {
        uint64_t size = cursor_u64(&table.item);
        read_new_id(&stacks->stack_ids, &table.item, stacks->id_lists.count);
        array_push(&stacks->id_lists, cursor_bytes(&table.item, size));
    }
}

void stored_stacks_read_arrays(struct stored_stacks *stacks, struct cursor frame_array,
                               struct cursor radix_array)
{
    while (cursor_more(&frame_array))
        read_frame(stacks, &frame_array);
    stacks->radix_array = radix_array;
}

static void push_frame(struct stored_stacks *stacks, struct cursor *cursor, uint32_t frame)
{
    if (frame >= stacks->frames.count)
        cursor_fail(cursor, "a stack has a frame that is not defined: the file is damaged");
    else if (stacks->current.count == LIMIT_STACK_DEPTH)
        cursor_fail(cursor, "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
    else
        array_push(&stacks->current, frame);
}

static void read_id_list(struct stored_stacks *stacks, struct cursor ids)
{
    stacks->current.count = 0;
    while (cursor_more(&ids))
        push_frame(stacks, &ids, key_table_find(&stacks->frame_ids, cursor_u64(&ids)));
}

void stored_stacks_take_frame_ids(struct stored_stacks *stacks, struct cursor *site)
{
    read_id_list(stacks, take_words(site, "frames"));
}

void stored_stacks_take_stack_id(struct stored_stacks *stacks, struct cursor *site)
{
    uint32_t stack = key_table_find(&stacks->stack_ids, cursor_u64(site));
    if (stack == NO_KEY)
        cursor_fail(site, "an allocation has a stack that is not defined: the file is damaged");
    else
        read_id_list(stacks,
                     (struct cursor){stacks->id_lists.items[stack], site->file, site->error});
}

/* A stack is its length and its frames. A negative word jumps on to frames that it shares. */
void stored_stacks_take_radix_position(struct stored_stacks *stacks, struct cursor *site)
{
    struct cursor words = stacks->radix_array;
    cursor_bytes(&words, cursor_u32(site) * sizeof(uint32_t));
    stacks->current.count = 0;
    for (uint32_t left = cursor_u32(&words); left && cursor_ok(&words); left--) {
        uint32_t word = cursor_u32(&words);
        if (word > INT32_MAX) {
            cursor_bytes(&words, (UINT32_MAX - word) * sizeof(uint32_t));
            word = cursor_u32(&words);
        }
        push_frame(stacks, &words, word);
    }
}

void stored_stacks_free(struct stored_stacks *stacks)
{
    key_table_free(&stacks->guids);
    array_free(&stacks->frames);
    array_free(&stacks->current);
    key_table_free(&stacks->frame_ids);
    key_table_free(&stacks->stack_ids);
    array_free(&stacks->id_lists);
}
