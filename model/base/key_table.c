#include "model/base/key_table.h"

static uint32_t search(const struct key_table *table, struct hash_probe *probe, uint64_t key)
{
    uint32_t id;
    while (hash_probe_next(probe, &id))
        if (table->keys.items[id] == key)
            return id;
    return NO_KEY;
}

uint32_t key_table_intern(struct key_table *table, uint64_t key)
{
    struct hash_probe probe = hash_index_probe(&table->index, hash_number(key));
    uint32_t id = search(table, &probe, key);
    if (id == NO_KEY) {
        id = (uint32_t)table->keys.count;
        hash_probe_insert(&probe, id);
        array_push(&table->keys, key);
    }
    return id;
}

uint32_t key_table_find(const struct key_table *table, uint64_t key)
{
    if (!table->keys.count)
        return NO_KEY;
    struct hash_index index = table->index;
    struct hash_probe probe = hash_index_look(&index, hash_number(key));
    return search(table, &probe, key);
}

void key_table_free(struct key_table *table)
{
    array_free(&table->keys);
    hash_index_free(&table->index);
}
