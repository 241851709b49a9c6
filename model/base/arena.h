/* Many small allocations that stay where they are and are freed together. All zeros is empty. */
#pragma once

#include "model/base/memory.h"
#include "model/base/span.h"

struct arena {
    ARRAY(char *) blocks;
    size_t used, block_size; /* of the last block */
};

/* A copy of the text, with a NUL after it. */
struct span arena_copy(struct arena *arena, struct span text);

void arena_free(struct arena *arena);
