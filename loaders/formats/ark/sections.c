#include "loaders/formats/ark/sections.h"

#include <inttypes.h>
#include <isa-l/igzip_lib.h>

enum {
    BYTE_ORDER_MARK = 0x12345678,
    VERSION_OFFSET = 8,
    CHECKSUM_OFFSET = 12,
    TABLE_ENTRY_BYTES = 12,
    BLOCK_BYTES = 12,
    TRANSITIONS_INDEX = 4, /* this section was inserted, and moved those after it */
};

static const struct {
    unsigned index, since;
} section_layout[ARK_SECTION_ROLES] = {
    [ARK_ABC_CHECKSUMS] = {0, 1},
    [ARK_RECORDS] = {1, 1},
    [ARK_RECORD_POOL] = {3, ARK_SINCE_RECORD_POOL},
    [ARK_TYPE_POOL] = {4, ARK_SINCE_ABC_POOL},
    [ARK_ABC_POOL] = {5, ARK_SINCE_ABC_POOL},
};

static size_t index_of(enum ark_section_role role, unsigned version)
{
    unsigned index = section_layout[role].index;
    return index + (index >= TRANSITIONS_INDEX && version >= ARK_SINCE_TRANSITIONS);
}

/* Adler-32, started from 0 instead of 1, of all but the magic and the checksum itself. */
static uint32_t checksum_of(struct span file)
{
    struct span body = span_skip(file, CHECKSUM_OFFSET + sizeof(uint32_t));
    uint32_t sum = isal_adler32(0, (const uint8_t *)file.data + VERSION_OFFSET,
                                CHECKSUM_OFFSET - VERSION_OFFSET);
    return isal_adler32(sum, (const uint8_t *)body.data, body.size);
}

static void check_size(struct ark_file *file, uint64_t expected)
{
    size_t size = file->cursor.file.size;
    if (size != expected)
        load_incomplete(file->load, at_byte(MIN(size, expected)),
                        "the header gives a size of %" PRIu64 " bytes, but the file has %zu",
                        expected, size);
}

static void read_integrity_fields(struct ark_file *file)
{
    struct cursor *cursor = &file->cursor;
    uint32_t stored = cursor_u32(cursor);
    check_size(file, cursor_u32(cursor));
    cursor_u32(cursor); /* the header's size, which the table implies */
    uint32_t mark = cursor_u32(cursor);
    if (mark != BYTE_ORDER_MARK) {
        cursor_fail(cursor, "expected the byte-order mark 0x%x, found 0x%08" PRIx32,
                    BYTE_ORDER_MARK, mark);
        return;
    }
    uint32_t computed = checksum_of(cursor->file);
    if (stored != computed)
        load_incomplete(file->load, at_byte(CHECKSUM_OFFSET),
                        "the stored checksum is 0x%08" PRIx32
                        ", but the computed one is 0x%08" PRIx32 ": the file is damaged",
                        stored, computed);
}

/* Returns where the section ends. Sections lie back to back, so this one must be at `start`. */
static uint64_t read_table_entry(struct cursor *cursor, uint64_t start, struct ark_section *section)
{
    uint32_t offset = cursor_u32(cursor);
    if (offset != start)
        cursor_fail(cursor, "expected a section at byte %" PRIu64 ", found one at %" PRIu32, start,
                    offset);
    uint32_t size = cursor_u32(cursor);
    uint32_t number = cursor_u32(cursor);
    *section = (struct ark_section){*cursor, number, .exists = true};
    section->cursor.rest = span_first(span_skip(cursor->file, offset), size);
    return start + size;
}

bool ark_find_sections(struct ark_file *file, struct ark_section sections[ARK_SECTION_ROLES])
{
    struct cursor *cursor = &file->cursor;
    if (file->version >= ARK_SINCE_FILE_CHECKSUM)
        read_integrity_fields(file);
    if (file->version >= ARK_SINCE_COMPILER_VERSION)
        cursor_u32(cursor);
    size_t count = cursor_count(cursor, cursor_u32(cursor), TABLE_ENTRY_BYTES, "sections");
    uint64_t end = cursor_offset(cursor) + count * TABLE_ENTRY_BYTES;
    for (size_t index = 0; index < count && cursor_ok(cursor); index++) {
        struct ark_section section;
        end = read_table_entry(cursor, end, &section);
        for (enum ark_section_role role = 0; role < ARK_SECTION_ROLES; role++)
            if (file->version >= section_layout[role].since &&
                index == index_of(role, file->version))
                sections[role] = section;
    }
    for (enum ark_section_role role = 0; role < ARK_SECTION_ROLES; role++)
        if (file->version >= section_layout[role].since && !sections[role].exists)
            return cursor_fail(
                cursor, "the file has %zu sections, which is too few for its version", count);
    check_size(file, end);
    return cursor_ok(cursor);
}

struct ark_block ark_read_block(struct cursor *cursor)
{
    uint32_t length = cursor_u32(cursor);
    if (length != BLOCK_BYTES)
        cursor_fail(cursor, "expected a block header of %d bytes, found one of %" PRIu32,
                    BLOCK_BYTES, length);
    struct ark_block block = {.size = cursor_u32(cursor)};
    block.count = cursor_u32(cursor);
    return block;
}
