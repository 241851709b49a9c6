/* How LLVM stores a list of numbers: its length and its items, each a word of 64 bits. */
#pragma once

#include "loaders/input/cursor.h"

/* Moves past a list, and returns a cursor over its items. An error calls them `what`. */
static inline struct cursor take_words(struct cursor *cursor, const char *what)
{
    size_t count = cursor_count(cursor, cursor_u64(cursor), sizeof(uint64_t), what);
    return cursor_take(cursor, count * sizeof(uint64_t));
}
