/* Numbers distinct 64-bit keys 0, 1, 2... in order of arrival, so that what belongs to a key can
 * live in a plain array. All zeros is an empty table. */
#pragma once

#include "model/base/hash_index.h"
#include "model/base/memory.h"

#define NO_KEY UINT32_MAX

struct key_table {
    ARRAY(uint64_t) keys;
    struct hash_index index;
};

/* The number of the key. A new key gets the count of those before it. */
uint32_t key_table_intern(struct key_table *table, uint64_t key);

/* The same for a list of keys, and several times as fast if the table is larger than the cache. */
void key_table_intern_all(struct key_table *table, const uint64_t *keys, size_t count,
                          uint32_t *numbers);

/* Files mostly number their records in order. While each key is one more than the key before, there
 * is no index, and a key's number is its distance from the first. */
static inline uint64_t key_table_distance(const struct key_table *table, uint64_t key)
{
    return table->keys.count ? key - table->keys.items[0] : 0;
}

uint32_t key_table_search(const struct key_table *table, uint64_t key);

/* The number of the key, or NO_KEY. Several threads may look at once. */
static inline uint32_t key_table_find(const struct key_table *table, uint64_t key)
{
    if (table->index.slots)
        return key_table_search(table, key);
    uint64_t distance = key_table_distance(table, key);
    return distance < table->keys.count ? (uint32_t)distance : NO_KEY;
}

/* Makes room for so many keys in all, which do not come in order. */
void key_table_reserve(struct key_table *table, size_t count);

/* Starts to fetch the memory that a key will need shortly. Room must have been reserved.
 * Unless it is inlined early, GCC takes it to have no effect and drops the call. */
__attribute__((always_inline)) static inline void key_table_prefetch(struct key_table *table,
                                                                     uint64_t key)
{
    __builtin_prefetch(&table->index.slots[hash_index_look(&table->index, hash_number(key)).slot]);
}

void key_table_free(struct key_table *table);

static inline uint64_t key_of_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t key_high(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_low(uint64_t key)
{
    return (uint32_t)key;
}
