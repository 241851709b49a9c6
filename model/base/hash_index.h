/* Finds the id of an item by its hash. The caller keeps the items and compares them:
 *
 *     struct hash_probe probe = hash_index_probe(index, hash);
 *     while (hash_probe_next(&probe, &id))
 *         if (equal(items[id], wanted))
 *             return id;
 *     hash_probe_insert(&probe, new_id);
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct hash_slot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
};

/* All zeros is an empty index. */
struct hash_index {
    struct hash_slot *slots;
    size_t mask, count;
};

struct hash_probe {
    struct hash_index *index;
    size_t slot;
    uint32_t hash;
};

/* Makes room for so many items in all. */
void hash_index_reserve(struct hash_index *index, size_t count);
struct hash_index hash_index_copy(const struct hash_index *index);
void hash_index_free(struct hash_index *index);

uint64_t hash_bytes(const void *bytes, size_t size);

static inline uint64_t hash_number(uint64_t number)
{
    number = (number ^ (number >> 32)) * UINT64_C(0x9e3779b97f4a7c15);
    number = (number ^ (number >> 29)) * UINT64_C(0xbf58476d1ce4e5b9);
    return number ^ (number >> 32);
}

/* A probe that only reads, of an index that is not empty. */
static inline struct hash_probe hash_index_look(struct hash_index *index, uint64_t hash)
{
    return (struct hash_probe){index, (uint32_t)hash & index->mask, (uint32_t)hash};
}

static inline struct hash_probe hash_index_probe(struct hash_index *index, uint64_t hash)
{
    if (index->count * 2 >= index->mask)
        hash_index_reserve(index, index->count);
    return hash_index_look(index, hash);
}

static inline bool hash_probe_next(struct hash_probe *probe, uint32_t *id)
{
    for (;;) {
        struct hash_slot slot = probe->index->slots[probe->slot];
        if (!slot.id_plus_one)
            return false;
        probe->slot = (probe->slot + 1) & probe->index->mask;
        if (slot.hash == probe->hash) {
            *id = slot.id_plus_one - 1;
            return true;
        }
    }
}

/* Only after hash_probe_next() has returned false, and with no other probe in between. */
static inline void hash_probe_insert(struct hash_probe *probe, uint32_t id)
{
    probe->index->slots[probe->slot] = (struct hash_slot){probe->hash, id + 1};
    probe->index->count++;
}
