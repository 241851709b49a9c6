/* The samples of a profile as stretches of time: what the strip, the lanes and the flame chart are
 * drawn from. Each input starts at zero, and in a diff only NEW is taken. */
#pragma once

#include "model/select/trail.h"
#include "model/timeline/axis.h"

#define IDLE_FUNCTION UINT32_MAX

struct timeline {
    struct profile *profile;
    struct trail trail;
    const struct metric *metric; /* what running is measured in */
    const int64_t *values;       /* by sample, in that metric */
    const int64_t *lengths;      /* by sample: the time that a point stands for; may be NULL */
    const int64_t *off_cpu;      /* by sample; NULL if the profile does not record that */
    function_id *functions;      /* by node; IDLE_FUNCTION where the program waited for work */
    int64_t duration;
    int64_t period; /* the usual time from one point to the next of its thread; 0 without points */
};

/* A sample in time. A point lasts as long as the time that it stands for. */
struct stretch {
    struct interval time;
    node_id node;
    int64_t value;
    bool is_point, is_off_cpu;
};

/* How long the longest input of a side lasts; 0 unless all of them have times. */
int64_t timeline_duration(const struct profile *profile, enum side side);

/* Shares the profile, which must have a duration and no time range. */
struct timeline *timeline_new(struct profile *profile, metric_id metric);
void timeline_free(struct timeline *timeline);

/* By node, for the caller to free: whether its stack holds one of these functions. */
bool *timeline_mark_stacks(const struct timeline *timeline, const bool *functions);
bool *timeline_mark_function(const struct timeline *timeline, function_id function);

static inline const struct samples *timeline_samples(const struct timeline *timeline)
{
    return &timeline->profile->recording->samples;
}

static inline bool timeline_admits(const struct timeline *timeline, label_set set)
{
    return timeline->trail.selected->scope->admits[SIDE_NEW][set];
}

/* Of a sample that has a time: how long after the start of its input it was taken. */
static inline int64_t timeline_time(const struct timeline *timeline, sample_id sample)
{
    const struct recording *recording = timeline->profile->recording;
    const struct run *run = recording->runs.items;
    for (size_t count = recording->runs.count; count > 1; count -= count / 2)
        run += run[count / 2].first <= sample ? count / 2 : 0;
    return recording->samples.times[sample] - run->start_time;
}

/* Takes a sample whose labels are admitted. False if it has no time or cost, or is filtered out. */
static inline bool timeline_stretch(const struct timeline *timeline, sample_id sample,
                                    struct stretch *stretch)
{
    const struct samples *samples = timeline_samples(timeline);
    stretch->is_off_cpu = timeline->off_cpu && timeline->off_cpu[sample];
    stretch->value = timeline->values[sample];
    if (samples->times[sample] == NO_TIME || (stretch->value <= 0 && !stretch->is_off_cpu))
        return false;
    int64_t start = timeline_time(timeline, sample), length = sample_duration(samples, sample);
    stretch->is_point = !length;
    if (!length)
        length = timeline->lengths ? timeline->lengths[sample] : timeline->period;
    start = MIN(start, timeline->duration - 1); /* the last sample is inside the run too */
    stretch->time = (struct interval){start, MIN(MAX(length, 1), INT64_MAX - start)};
    stretch->node = trail_node(&timeline->trail, sample, timeline->metric);
    return stretch->node != NO_NODE;
}
