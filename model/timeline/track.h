/* The samples of one lane in order of time. A position is an index in that order. */
#pragma once

#include "model/timeline/lanes.h"

struct track {
    const struct timeline *timeline; /* borrowed */
    ARRAY(sample_id) samples;        /* for the caller to free */
};

struct track track_new(const struct timeline *timeline, const struct lanes *lanes, uint32_t lane);

/* How many samples start before this time. */
size_t track_count_before(const struct track *track, int64_t time);

static inline struct stretch track_recorded_stretch(const struct track *track, size_t position)
{
    struct stretch stretch = {0};
    timeline_stretch(track->timeline, track->samples.items[position], &stretch);
    return stretch;
}

/* The same, but the jitter of a sampler leaves no gap, and a point ends where the next starts. */
struct stretch track_stretch(const struct track *track, size_t position);

/* The first and the last sample of the call that the one at this position is in. A sampler cannot
 * tell calls apart, so there a call is an unbroken series of samples at or below the node. */
size_t track_call_first(const struct track *track, size_t position, node_id call);
size_t track_call_last(const struct track *track, size_t position, node_id call);
