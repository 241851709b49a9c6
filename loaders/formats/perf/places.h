/* The files and modules of functions, as far as only the whole text can tell them. */
#pragma once

#include <pthread.h>

#include "model/builder/builder.h"

/* Until places are settled, the discriminator of an inlined function that has no module is its
 * address, less so many bits. */
enum { PERF_ADDRESS_SHIFT = 4 };

/* The lowest and the highest address at which something was seen. */
struct perf_extent {
    uint64_t low, high;
};

#define PERF_NO_EXTENT ((struct perf_extent){UINT64_MAX, 0})

static inline void perf_extent_widen(struct perf_extent *extent, struct perf_extent other)
{
    *extent = (struct perf_extent){MIN(extent->low, other.low), MAX(extent->high, other.high)};
}

/* Those of modules. Any thread may add to them. */
struct perf_extents {
    pthread_mutex_t lock;
    struct string_table modules;
    ARRAY(struct perf_extent) list;
};

void perf_extents_add(struct perf_extents *extents, struct span module, struct perf_extent extent);
void perf_extents_free(struct perf_extents *extents);

/* Gives an inlined function that lacks a module the only one that its address fits. Addresses are
 * offsets in files, so modules overlap, and then it stays without.
 *
 * A source line names the file of an instruction, which for inlined code is not the function's. So
 * functions that differ only in their file are joined. Each gets the file of its lowest offset as
 * its own, but only the standard library's functions get one of that library's files.
 *
 * Takes the builder over and returns its successor. */
struct builder *perf_settle_places(struct builder *builder, const struct perf_extents *extents);
