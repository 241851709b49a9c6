/* The samples of a recording, a column for each part. A sample is a stack, a set of labels, a value
 * for each metric, and perhaps a time and a duration. */
#pragma once

#include "model/labels.h"
#include "model/stacks.h"

typedef uint32_t sample_id;
#define NO_SAMPLE UINT32_MAX
#define NO_TIME INT64_MIN

enum { SAMPLES_IN_A_PERIOD = 1 << 12 };

/* When some neighbouring samples were taken: from the first start to the last end. */
struct sample_period {
    int64_t from, to;
};

/* All zeros is none. */
struct samples {
    uint32_t count, capacity;
    bool has_untimed;
    node_id *stacks;
    label_set *labels;
    int64_t *times;     /* in nanoseconds, by the input's own clock; NULL if no sample has one */
    int64_t *durations; /* 0 for a point; NULL if all are */
    ARRAY(int64_t *) values; /* by metric, then by sample */
};

struct sample_range {
    sample_id first, end;
};

/* Into how many parts to cut work on all samples, one for each thread. */
size_t samples_part_count(const struct samples *samples);

struct sample_range sample_range_part(struct sample_range range, size_t part_count, size_t part);

/* Makes room for so many samples in all. */
void samples_reserve(struct samples *samples, size_t count);

/* Adds a point whose values are 0. */
sample_id samples_add(struct samples *samples, node_id stack, label_set labels, int64_t time);
void samples_set_duration(struct samples *samples, sample_id sample, int64_t duration);

/* Adds a column of zeros. */
void samples_add_metric(struct samples *samples);

/* By label set, for the caller to free: the first sample that has it, or NO_SAMPLE. */
sample_id *samples_find_firsts(const struct samples *samples, size_t set_count);

/* The period of each SAMPLES_IN_A_PERIOD in turn, for the caller to free; NULL without times. */
struct sample_period *samples_find_periods(const struct samples *samples);

void samples_free(struct samples *samples);

static inline int64_t sample_time(const struct samples *samples, sample_id sample)
{
    return samples->times ? samples->times[sample] : NO_TIME;
}

static inline int64_t sample_duration(const struct samples *samples, sample_id sample)
{
    return samples->durations ? samples->durations[sample] : 0;
}
