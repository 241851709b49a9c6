/* Synthetic call trees for the benchmark. */
#pragma once

#include "model/profile.h"

/* A profile with one metric, the same for the same arguments; NULL for an unknown shape. A `drift`
 * changes the weights and nothing else.
 *
 *     program  `size` stacks of a large server: about 5.7 nodes a stack and a function for ten
 *     long     the same with names of 10 KB
 *     deep     one stack of `size` frames
 *     wide     `size` siblings, each with a name of its own
 */
struct profile *shape_grow(const char *shape, uint32_t size, uint64_t seed, uint64_t drift);

/* The next number of a sequence that depends only on its seed. */
uint64_t next_random(uint64_t *state);
