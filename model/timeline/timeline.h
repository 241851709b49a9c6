/* The samples of a profile as stretches of time: what the strip, the lanes and the flame chart are
 * drawn from. Each input starts at zero, and in a diff only NEW is taken. */
#pragma once

#include "model/select/trail.h"
#include "model/timeline/axis.h"

struct timeline {
    struct profile *profile;
    struct trail trail;
    struct samples samples;      /* the recording's */
    int64_t origin;              /* when its input starts; NO_TIME if it has several */
    const struct metric *metric; /* what running is measured in */
    const int64_t *values;       /* by sample, in that metric */
    const int64_t *lengths;      /* by sample: the time that a point stands for; may be NULL */
    bool *off_cpu;               /* by sample; NULL if the profile does not record that */
    bool *idle; /* by node: the program waited for work; NULL if it never says so */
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
struct timeline *timeline_new(struct profile *profile, metric_id id);
void timeline_free(struct timeline *timeline);

/* By node, for the caller to free: whether its stack holds one of these functions. */
bool *timeline_mark_stacks(const struct timeline *timeline, const bool *functions);
bool *timeline_mark_function(const struct timeline *timeline, function_id function);

static inline bool timeline_is_idle(const struct timeline *timeline, node_id node)
{
    return timeline->idle && timeline->idle[node];
}

static inline bool timeline_admits(const struct timeline *timeline, label_set set)
{
    return timeline->trail.selected->scope->admits[SIDE_NEW][set];
}

/* Of a sample that has a time: how long after the start of its input it was taken. */
static inline int64_t timeline_time(const struct timeline *timeline, sample_id sample)
{
    if (timeline->origin != NO_TIME)
        return timeline->samples.times[sample] - timeline->origin;
    const struct recording *recording = timeline->profile->recording;
    const struct run *run = recording->runs.items;
    for (size_t count = recording->runs.count; count > 1; count -= count / 2)
        run += run[count / 2].first <= sample ? count / 2 : 0;
    return recording->samples.times[sample] - run->start_time;
}

/* Of a sample that has a time. */
static inline struct interval timeline_interval(const struct timeline *timeline, sample_id sample)
{
    int64_t start = timeline_time(timeline, sample),
            length = sample_duration(&timeline->samples, sample);
    if (!length)
        length = timeline->lengths ? timeline->lengths[sample] : timeline->period;
    start = MIN(start, timeline->duration - 1); /* the last sample is inside the run too */
    return (struct interval){start, MIN(MAX(length, 1), INT64_MAX - start)};
}

/* Takes a sample whose labels are admitted. False if it has no time or cost, or is filtered out. */
__attribute__((always_inline)) static inline bool
timeline_stretch(const struct timeline *timeline, sample_id sample, struct stretch *stretch)
{
    const struct samples *samples = &timeline->samples;
    stretch->is_off_cpu = timeline->off_cpu && timeline->off_cpu[sample];
    stretch->value = timeline->values[sample];
    if (samples->times[sample] == NO_TIME || (stretch->value <= 0 && !stretch->is_off_cpu))
        return false;
    stretch->is_point = !sample_duration(samples, sample);
    stretch->time = timeline_interval(timeline, sample);
    stretch->node = trail_node(&timeline->trail, sample, timeline->metric);
    return stretch->node != NO_NODE;
}
