#include "model/base/string_table.h"

static inline uint32_t intern(struct string_table *table, struct span text, uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&table->index, hash);
    uint32_t id;
    while (hash_probe_next(&probe, &id))
        if (span_equal(table->strings.items[id], text))
            return id;
    id = (uint32_t)table->strings.count;
    hash_probe_insert(&probe, id);
    array_push(&table->strings, arena_copy(&table->bytes, text));
    return id;
}

uint32_t string_table_intern(struct string_table *table, struct span text)
{
    return intern(table, text, hash_bytes(text.data, text.size));
}

/* A look-up reads a slot, then a span, then its bytes. Each pass asks for what the next needs. */
void string_table_intern_batch(struct string_table *table, const struct span *texts, size_t count,
                               uint32_t *ids)
{
    uint64_t hashes[STRING_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_bytes(texts[i].data, texts[i].size);
        size_t slot = hash_index_probe(&table->index, hashes[i]).slot;
        __builtin_prefetch(&table->index.slots[slot]);
    }
    for (size_t i = 0; i < count; i++) {
        struct hash_probe probe = hash_index_look(&table->index, hashes[i]);
        if (hash_probe_next(&probe, &ids[i]))
            __builtin_prefetch(&table->strings.items[ids[i]]);
        else
            ids[i] = UINT32_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == UINT32_MAX)
            continue;
        __builtin_prefetch(table->strings.items[ids[i]].data);
        __builtin_prefetch(span_end(table->strings.items[ids[i]]));
    }
    for (size_t i = 0; i < count; i++)
        if (ids[i] == UINT32_MAX || !span_equal(table->strings.items[ids[i]], texts[i]))
            ids[i] = intern(table, texts[i], hashes[i]);
}

void string_table_free(struct string_table *table)
{
    array_free(&table->strings);
    hash_index_free(&table->index);
    arena_free(&table->bytes);
}
