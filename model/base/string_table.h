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

void string_table_free(struct string_table *table);
