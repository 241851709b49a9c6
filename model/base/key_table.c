#include "model/base/key_table.h"

enum { PREFETCH_DISTANCE = 16 };

static inline uint32_t search(const struct key_table *table, struct hash_probe *probe, uint64_t key)
{
    uint32_t id;
    while (hash_probe_next(probe, &id))
        if (table->keys.items[id] == key)
            return id;
    return NO_KEY;
}

static void make_index(struct key_table *table)
{
    hash_index_reserve(&table->index, table->keys.count);
    for (uint32_t id = 0; id < table->keys.count; id++) {
        struct hash_probe probe =
            hash_index_look(&table->index, hash_number(table->keys.items[id]));
        search(table, &probe, table->keys.items[id]);
        hash_probe_insert(&probe, id);
    }
}

void key_table_reserve(struct key_table *table, size_t count)
{
    if (!table->index.slots)
        make_index(table);
    hash_index_reserve(&table->index, count);
    array_reserve(&table->keys, count);
}

uint32_t key_table_intern(struct key_table *table, uint64_t key)
{
    if (!table->index.slots) {
        uint64_t distance = key_table_distance(table, key);
        if (distance == table->keys.count)
            array_push(&table->keys, key);
        if (distance < table->keys.count)
            return (uint32_t)distance;
        make_index(table);
    }
    struct hash_probe probe = hash_index_probe(&table->index, hash_number(key));
    uint32_t id = search(table, &probe, key);
    if (id == NO_KEY) {
        id = (uint32_t)table->keys.count;
        hash_probe_insert(&probe, id);
        array_push(&table->keys, key);
    }
    return id;
}

/* A key's slot is fetched first, and then the key that the slot points to. */
void key_table_intern_all(struct key_table *table, const uint64_t *keys, size_t count,
                          uint32_t *numbers)
{
    key_table_reserve(table, table->keys.count + count);
    for (size_t i = 0; i < count; i++) {
        key_table_prefetch(table, keys[MIN(i + 2 * (size_t)PREFETCH_DISTANCE, count - 1)]);
        struct hash_probe ahead = hash_index_look(
            &table->index, hash_number(keys[MIN(i + PREFETCH_DISTANCE, count - 1)]));
        uint32_t likely;
        if (hash_probe_next(&ahead, &likely))
            __builtin_prefetch(&table->keys.items[likely]);
        numbers[i] = key_table_intern(table, keys[i]);
    }
}

uint32_t key_table_search(const struct key_table *table, uint64_t key)
{
    struct hash_index index = table->index;
    struct hash_probe probe = hash_index_look(&index, hash_number(key));
    return search(table, &probe, key);
}

void key_table_free(struct key_table *table)
{
    array_free(&table->keys);
    hash_index_free(&table->index);
}
