#include "model/base/hash_index.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/base/memory.h"

void hash_index_reserve(struct hash_index *index, size_t count)
{
    size_t old_size = index->slots ? index->mask + 1 : 0;
    size_t mask = MAX(old_size, 16) - 1;
    while (count * 2 >= mask)
        mask = mask * 2 + 1;
    if (mask == index->mask)
        return;
    struct hash_slot *slots = xcalloc(mask + 1, sizeof *slots);
    for (size_t i = 0; i < old_size; i++) {
        if (!index->slots[i].id_plus_one)
            continue;
        size_t slot = index->slots[i].hash & mask;
        while (slots[slot].id_plus_one)
            slot = (slot + 1) & mask;
        slots[slot] = index->slots[i];
    }
    free(index->slots);
    index->slots = slots;
    index->mask = mask;
}

struct hash_index hash_index_copy(const struct hash_index *index)
{
    struct hash_index copy = *index;
    if (index->slots)
        copy.slots = xcopy(index->slots, index->mask + 1, sizeof *copy.slots);
    return copy;
}

void hash_index_free(struct hash_index *index)
{
    free(index->slots);
    *index = (struct hash_index){0};
}

uint64_t hash_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}
