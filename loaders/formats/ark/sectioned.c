/* The records and methods of a sectioned file, from the second layout of version 1 on. */
#include <inttypes.h>

#include "loaders/formats/ark/pools.h"

enum {
    LEAST_METHOD_BYTES = 16,
    LEAST_TYPE_BYTES = 12,
    LEAST_CHAIN_BYTES = 16,
    MOST_CHAINS = 4,
    KIND_PROPERTY_ACCESS = 4,
};

/* A cursor over the rest of a part that starts with its own total size. */
static struct cursor take_sized(struct cursor *cursor, uint32_t least, const char *what)
{
    uint32_t size = cursor_u32(cursor);
    if (size < least)
        cursor_fail(cursor, "expected %s of at least %" PRIu32 " bytes, found one of %" PRIu32,
                    what, least, size);
    return cursor_take(cursor, MAX(size, least) - sizeof size);
}

/* The entry's size does not include these chains, and the flag that announces one differs between
 * builds. So a chain is recognised by its header, whose size must match its number of pairs. */
static bool skip_prototype_chain(struct cursor *cursor)
{
    if (cursor->rest.size < LEAST_CHAIN_BYTES)
        return false;
    struct cursor ahead = *cursor;
    uint64_t size = cursor_u32(&ahead);
    uint64_t pairs = cursor_u32(&ahead);
    return size == MAX(LEAST_CHAIN_BYTES, 8 + 8 * pairs) && cursor_bytes(cursor, size).size;
}

static void skip_type_entry(struct cursor *cursor, unsigned version)
{
    struct cursor entry = take_sized(cursor, LEAST_TYPE_BYTES, "a type entry");
    if (version < ARK_SINCE_PROTOTYPE_CHAINS || cursor_u8(&entry) != KIND_PROPERTY_ACCESS)
        return;
    for (int chains = 0; chains < MOST_CHAINS && skip_prototype_chain(cursor);)
        chains++;
}

static void read_method(struct ark_file *file, struct cursor *cursor)
{
    struct cursor info = take_sized(cursor, LEAST_METHOD_BYTES, "a method");
    struct ark_method method = ark_read_method_start(&info);
    method.name = cursor_string(&info);
    method.has_checksum = file->version >= ARK_SINCE_METHOD_CHECKSUM;
    if (method.has_checksum)
        method.checksum = cursor_u32(cursor);
    method.has_type_entries = file->version >= ARK_SINCE_TYPE_LIST;
    if (method.has_type_entries)
        method.type_entries = cursor_u32(cursor);
    for (uint32_t left = method.type_entries; left && cursor_ok(cursor); left--)
        skip_type_entry(cursor, file->version);
    if (cursor_ok(cursor))
        ark_tree_add_method(file->tree, &method);
}

static void read_methods(struct ark_file *file, struct cursor *cursor, uint32_t count)
{
    for (; count && cursor_ok(cursor); count--)
        read_method(file, cursor);
}

static void expect_end(struct cursor *cursor, const char *what)
{
    if (cursor_more(cursor))
        cursor_fail(cursor, "%zu bytes follow the last %s: the file is damaged", cursor->rest.size,
                    what);
}

static void read_record(struct ark_file *file, struct cursor *cursor, struct ark_pools *pools)
{
    struct ark_names names = file->version >= ARK_SINCE_RECORD_POOL
                                 ? ark_pools_find(pools, file->version, cursor_u32(cursor))
                                 : (struct ark_names){.record = cursor_string(cursor)};
    struct ark_block block = ark_read_block(cursor);
    if (!cursor_ok(cursor))
        return;
    ark_tree_open_record(file->tree, names.abc, names.record);
    if (file->version < ARK_SINCE_RECORD_SIZE) {
        read_methods(file, cursor, block.count);
        return;
    }
    /* The record's size is known, so reading can continue after a damaged record. */
    struct cursor methods = cursor_take(cursor, MIN(block.size, cursor->rest.size));
    read_methods(file, &methods, block.count);
    expect_end(&methods, "method of a record");
    ark_recover_from_fault(file);
}

static void read_abc_checksums(struct ark_file *file, struct ark_section *section)
{
    for (uint32_t left = section->number; left && cursor_ok(&section->cursor); left--) {
        cursor_u32(&section->cursor); /* the entry's size; later, the id of the abc file */
        uint32_t checksum = cursor_u32(&section->cursor);
        if (cursor_ok(&section->cursor))
            ark_tree_add_abc_checksum(file->tree, checksum);
    }
    ark_recover_from_fault(file);
}

bool ark_read_sectioned(struct ark_file *file)
{
    struct ark_section sections[ARK_SECTION_ROLES] = {0};
    if (!ark_find_sections(file, sections))
        return false;
    read_abc_checksums(file, &sections[ARK_ABC_CHECKSUMS]);
    struct ark_pools pools = {0};
    ark_pools_read(&pools, file, sections);
    struct ark_section *records = &sections[ARK_RECORDS];
    for (uint32_t left = records->number; left && cursor_ok(&records->cursor); left--)
        read_record(file, &records->cursor, &pools);
    expect_end(&records->cursor, "record");
    ark_pools_free(&pools);
    return true;
}
