/* Putting rows in order: by a number, and where that ties, by name. */
#pragma once

#include "model/symbols.h"

struct ranked {
    uint64_t key;
    frame_id frame;
    uint32_t index; /* the caller's; it settles what nothing else does */
};

/* Sorts by rising key, then by name (falling if `names_reversed`) and place. Only the first
 * `wanted` are sure to be in their final order. Keys are overwritten. */
void order_ranked(struct ranked *items, size_t count, size_t wanted, const struct symbols *symbols,
                  bool names_reversed);
