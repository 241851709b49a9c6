#include "model/base/string_table.h"

uint32_t string_table_intern(struct string_table *table, struct span text)
{
    struct hash_probe probe = hash_index_probe(&table->index, hash_bytes(text.data, text.size));
    uint32_t id;
    while (hash_probe_next(&probe, &id))
        if (span_equal(table->strings.items[id], text))
            return id;
    id = (uint32_t)table->strings.count;
    hash_probe_insert(&probe, id);
    array_push(&table->strings, arena_copy(&table->bytes, text));
    return id;
}

void string_table_free(struct string_table *table)
{
    array_free(&table->strings);
    hash_index_free(&table->index);
    arena_free(&table->bytes);
}
