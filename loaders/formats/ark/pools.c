#include "loaders/formats/ark/pools.h"

#include <inttypes.h>

static union ark_pool_entry read_name(struct cursor *cursor)
{
    return (union ark_pool_entry){.name = cursor_string(cursor)};
}

static union ark_pool_entry read_type_word(struct cursor *cursor)
{
    return (union ark_pool_entry){.type_word = cursor_u64(cursor)};
}

static void read_pool(struct ark_pool *pool, struct ark_file *file, struct ark_section *section,
                      union ark_pool_entry (*read_entry)(struct cursor *cursor))
{
    if (!section->exists)
        return;
    struct cursor *cursor = &section->cursor;
    for (uint32_t left = ark_read_block(cursor).count; left && cursor_ok(cursor); left--) {
        uint32_t key = cursor_u32(cursor);
        union ark_pool_entry entry = read_entry(cursor);
        if (cursor_ok(cursor) && key_table_intern(&pool->keys, key) == pool->entries.count)
            array_push(&pool->entries, entry);
    }
    ark_recover_from_fault(file);
}

void ark_pools_read(struct ark_pools *pools, struct ark_file *file,
                    struct ark_section sections[ARK_SECTION_ROLES])
{
    read_pool(&pools->records, file, &sections[ARK_RECORD_POOL], read_name);
    read_pool(&pools->types, file, &sections[ARK_TYPE_POOL], read_type_word);
    read_pool(&pools->abcs, file, &sections[ARK_ABC_POOL], read_name);
}

static const union ark_pool_entry *find_entry(struct ark_pool *pool, uint32_t key)
{
    uint32_t index = key_table_find(&pool->keys, key);
    return index == NO_KEY ? NULL : &pool->entries.items[index];
}

static struct span placeholder(struct buffer *text, const char *kind, uint32_t number)
{
    text->size = 0;
    buffer_printf(text, "%s#%" PRIu32, kind, number);
    return buffer_span(text);
}

/* The type word was widened during version 12. The position of its kind field shows the layout. */
static bool is_narrow(unsigned version, uint64_t word)
{
    uint64_t kind = word >> 49;
    return version < ARK_SINCE_WIDE_TYPE_WORD ||
           (version == ARK_SINCE_WIDE_TYPE_WORD && kind >= 1 && kind <= 7);
}

struct ark_names ark_pools_find(struct ark_pools *pools, unsigned version, uint32_t key)
{
    struct ark_names names = {.abc = version >= ARK_SINCE_ABC_POOL ? SPAN("abc#?") : SPAN("")};
    uint32_t record_key = key;
    const union ark_pool_entry *type = find_entry(&pools->types, key);
    if (type) {
        uint64_t word = type->type_word;
        uint32_t abc_id = word >> 32 & 0x3ff;
        if (is_narrow(version, word)) {
            abc_id = word >> 29 & 0xfffff;
            record_key = word & 0x1fffffff;
        }
        const union ark_pool_entry *abc = find_entry(&pools->abcs, abc_id);
        names.abc =
            abc && abc->name.size ? abc->name : placeholder(&pools->abc_placeholder, "abc", abc_id);
    }
    const union ark_pool_entry *record = find_entry(&pools->records, record_key);
    names.record = record ? record->name : placeholder(&pools->record_placeholder, "record", key);
    return names;
}

static void free_pool(struct ark_pool *pool)
{
    key_table_free(&pool->keys);
    array_free(&pool->entries);
}

void ark_pools_free(struct ark_pools *pools)
{
    free_pool(&pools->records);
    free_pool(&pools->types);
    free_pool(&pools->abcs);
    buffer_free(&pools->record_placeholder);
    buffer_free(&pools->abc_placeholder);
}
