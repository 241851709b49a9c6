/* Binary search. */
#pragma once

#include <stdint.h>
#include <string.h>

/* For how many of the indexes below `count` a condition holds, given that those come first. The
 * macro declares `index` for the condition to use:
 *
 *     size_t earlier = PARTITION_POINT(i, count, events[i].time < now);
 */
#define PARTITION_POINT(index, count, condition)                                                   \
    __extension__({                                                                                \
        size_t low_ = 0, high_ = (count);                                                          \
        while (low_ < high_) {                                                                     \
            size_t index = low_ + (high_ - low_) / 2; /* NOLINT(bugprone-macro-parentheses) */     \
            if (condition)                                                                         \
                low_ = (index) + 1;                                                                \
            else                                                                                   \
                high_ = (index);                                                                   \
        }                                                                                          \
        low_;                                                                                      \
    })

/* An array that is sorted by a 32-bit member. */
struct sorted_keys {
    const void *items;
    size_t count, item_size, key_offset;
};

static inline uint32_t sorted_key_at(struct sorted_keys keys, size_t index)
{
    uint32_t key;
    memcpy(&key, (const char *)keys.items + index * keys.item_size + keys.key_offset, sizeof key);
    return key;
}

/* How many items have a key below this one. */
static inline size_t sorted_count_below(struct sorted_keys keys, uint64_t key)
{
    return PARTITION_POINT(i, keys.count, sorted_key_at(keys, i) < key);
}
