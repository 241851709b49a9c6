/* Finding the items of one key in an array that is sorted by a 32-bit member. */
#pragma once

#include <stdint.h>
#include <string.h>

struct sorted_keys {
    const void *items;
    size_t count, item_size, key_offset;
};

/* How many items have a key below this one. */
static inline size_t sorted_count_below(struct sorted_keys keys, uint64_t key)
{
    size_t low = 0, high = keys.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t found;
        memcpy(&found, (const char *)keys.items + middle * keys.item_size + keys.key_offset,
               sizeof found);
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
