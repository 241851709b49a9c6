/* The samples of a timeline in blocks, each with the time that it covers and its sums by group.
 * Samples come mostly in order of time, so a bar is the sum of a few blocks, and only those that
 * reach into two bars have to be read again. */
#pragma once

#include "model/timeline/usage.h"

#define NO_GROUP_INDEX UINT32_MAX

struct sample_group {
    node_id node;  /* the innermost group in the selected profile; the root if there are none */
    label_set set; /* one of those in it */
};

struct blocks {
    const struct timeline *timeline; /* borrowed */
    const bool *marks;               /* by node; borrowed, and may be NULL */
    ARRAY(struct sample_group) groups;
    uint32_t *group_of_set;      /* NO_GROUP_INDEX if it is not admitted */
    size_t size, count;          /* samples in a block, and blocks */
    struct interval *times;      /* by block; of no length if it has nothing to show */
    struct activity_cell *cells; /* by block, then by group */
};

/* Reads all samples, on all cores. Nothing is marked. */
struct blocks blocks_new(const struct timeline *timeline);
void blocks_free(struct blocks *blocks);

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
    return blocks->cells + block * blocks->groups.count;
}

/* Into how many parts to cut work on all blocks. */
size_t blocks_part_count(const struct blocks *blocks);
