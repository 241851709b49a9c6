/* The first layout of version 1: checksums, then records, with no table of sections. */
#include "loaders/formats/ark/binary.h"

enum { LEAST_RECORD_BYTES = 5, NAME_ALIGNMENT = 4 };

static void read_method(struct cursor *cursor, struct ark_tree *tree)
{
    struct ark_method method = ark_read_method_start(cursor);
    cursor_u8(cursor);
    size_t length = cursor_u16(cursor);
    size_t aligned_length = (length + NAME_ALIGNMENT - 1) / NAME_ALIGNMENT * NAME_ALIGNMENT;
    struct cursor name = cursor_take(cursor, aligned_length + NAME_ALIGNMENT);
    method.name = cursor_bytes(&name, length);
    if (cursor_u8(&name))
        cursor_fail(&name, "a method's name does not end where its length says");
    if (cursor_ok(cursor))
        ark_tree_add_method(tree, &method);
}

static void read_record(struct cursor *cursor, struct ark_tree *tree)
{
    struct span name = cursor_string(cursor);
    uint32_t methods = cursor_u32(cursor);
    if (cursor_ok(cursor))
        ark_tree_open_record(tree, SPAN(""), name);
    for (; methods && cursor_ok(cursor); methods--)
        read_method(cursor, tree);
}

bool ark_read_flat(struct ark_file *file)
{
    struct cursor *cursor = &file->cursor;
    size_t checksums = cursor_count(cursor, cursor_u32(cursor), sizeof(uint32_t), "abc checksums");
    for (; checksums; checksums--)
        ark_tree_add_abc_checksum(file->tree, cursor_u32(cursor));
    if (!cursor_ok(cursor))
        return false;
    if (!cursor_more(cursor)) {
        cursor_fail(cursor, "no records follow: the save was cancelled or the file is cut short");
        return true;
    }
    size_t records = cursor_count(cursor, cursor_u32(cursor), LEAST_RECORD_BYTES, "records");
    for (; records && cursor_ok(cursor); records--)
        read_record(cursor, file->tree);
    if (cursor_more(cursor))
        cursor_fail(cursor, "%zu bytes follow the last record", cursor->rest.size);
    return cursor_ok(cursor) || file->tree->method_count;
}
