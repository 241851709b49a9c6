/* Binary search. */
#pragma once

#include <stddef.h>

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
