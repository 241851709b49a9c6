#include "model/base/arena.h"

enum { FIRST_BLOCK_SIZE = 4 << 10, LARGEST_BLOCK_SIZE = 8 << 20 };

struct span arena_copy(struct arena *arena, struct span text)
{
    if (arena->block_size - arena->used <= text.size) {
        size_t usual = MIN(MAX(arena->block_size * 2, FIRST_BLOCK_SIZE), LARGEST_BLOCK_SIZE);
        arena->block_size = MAX(usual, text.size + 1);
        arena->used = 0;
        array_push(&arena->blocks, xmalloc(arena->block_size, 1));
    }
    char *copy = array_last(&arena->blocks) + arena->used;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    arena->used += text.size + 1;
    return (struct span){copy, text.size};
}

void arena_free(struct arena *arena)
{
    for (size_t i = 0; i < arena->blocks.count; i++)
        free(arena->blocks.items[i]);
    free(arena->blocks.items);
    *arena = (struct arena){0};
}
