/* Numbers distinct strings 0, 1, 2... in order of arrival. All zeros is an empty table. */
#pragma once

#include "model/base/arena.h"
#include "model/base/hash_index.h"

struct string_table {
    ARRAY(struct span) strings; /* copies that end in NUL and never move */
    struct hash_index index;
    struct arena bytes;
};

/* The number of the string. A new string gets the count of those before it. */
uint32_t string_table_intern(struct string_table *table, struct span text);

enum { STRING_BATCH = 64 };

/* The same for up to STRING_BATCH strings, in order. Their cache misses overlap, which in a large
 * table is several times faster. */
void string_table_intern_batch(struct string_table *table, const struct span *texts, size_t count,
                               uint32_t *ids);

void string_table_free(struct string_table *table);
