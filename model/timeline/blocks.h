/* The samples of a timeline in blocks, each with the time that it covers and a sum for each label
 * set. Samples come mostly in order of time, so a bar is the sum of a few blocks, and only those
 * that reach into two bars have to be read again. */
#pragma once

#include "model/timeline/usage.h"

struct blocks {
    const struct timeline *timeline; /* borrowed */
    const bool *marks;               /* by node; borrowed, and may be NULL */
    size_t size, count;              /* samples in a block, and blocks */
    size_t set_count;
    bool *is_summed;             /* by label set: at least those that the timeline admits */
    struct interval *times;      /* by block; of no length if it has nothing to show */
    struct activity_cell *cells; /* by block, then by label set */
};

/* Reads all samples, on all cores. Nothing is marked. */
struct blocks blocks_new(const struct timeline *timeline);
void blocks_free(struct blocks *blocks);

/* For a timeline that differs from that of the blocks only in its labels and groups: a copy of the
 * blocks if they have all that it needs, else all zeros. Nothing is marked. */
struct blocks blocks_reuse(const struct blocks *blocks, const struct timeline *timeline);

/* Sums up what is marked anew. */
void blocks_mark(struct blocks *blocks, const bool *marks);

static inline struct sample_range block_samples(const struct blocks *blocks, size_t block)
{
    return (struct sample_range){
        (sample_id)(block * blocks->size),
        (sample_id)MIN((block + 1) * blocks->size, blocks->timeline->samples.count)};
}

static inline struct activity_cell *block_cells(const struct blocks *blocks, size_t block)
{
    return blocks->cells + block * blocks->set_count;
}
