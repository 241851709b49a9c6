#include "model/samples.h"

#include "model/base/number.h"
#include "model/base/parallel.h"

enum { FIRST_CAPACITY = 64, LEAST_SAMPLES_FOR_A_THREAD = 1 << 17 };

size_t samples_part_count(const struct samples *samples)
{
    return parallel_parts(samples->count, LEAST_SAMPLES_FOR_A_THREAD);
}

struct sample_range sample_range_part(struct sample_range range, size_t part_count, size_t part)
{
    size_t count = range.end - range.first;
    return (struct sample_range){range.first + (sample_id)part_start(count, part_count, part),
                                 range.first + (sample_id)part_start(count, part_count, part + 1)};
}

void samples_reserve(struct samples *samples, size_t count)
{
    if (count <= samples->capacity)
        return;
    size_t capacity = MAX(count, MAX((size_t)samples->capacity * 3 / 2, FIRST_CAPACITY));
    samples->capacity = (uint32_t)MIN(capacity, UINT32_MAX);
    samples->stacks = xrealloc(samples->stacks, capacity, sizeof *samples->stacks);
    samples->labels = xrealloc(samples->labels, capacity, sizeof *samples->labels);
    if (samples->times)
        samples->times = xrealloc(samples->times, capacity, sizeof(int64_t));
    if (samples->durations)
        samples->durations = xrealloc(samples->durations, capacity, sizeof(int64_t));
    for (size_t i = 0; i < samples->values.count; i++)
        samples->values.items[i] = xrealloc(samples->values.items[i], capacity, sizeof(int64_t));
}

sample_id samples_add(struct samples *samples, node_id stack, label_set labels, int64_t time)
{
    sample_id sample = samples->count;
    if (sample == samples->capacity)
        samples_reserve(samples, (size_t)sample + 1);
    if (time != NO_TIME && !samples->times) {
        samples->times = xmalloc(samples->capacity, sizeof *samples->times);
        for (sample_id earlier = 0; earlier < sample; earlier++)
            samples->times[earlier] = NO_TIME;
    }
    samples->has_untimed |= time == NO_TIME;
    samples->stacks[sample] = stack;
    samples->labels[sample] = labels;
    if (samples->times)
        samples->times[sample] = time;
    if (samples->durations)
        samples->durations[sample] = 0;
    for (size_t i = 0; i < samples->values.count; i++)
        samples->values.items[i][sample] = 0;
    return samples->count++;
}

void samples_set_duration(struct samples *samples, sample_id sample, int64_t duration)
{
    if (!samples->durations)
        samples->durations = xcalloc(samples->capacity, sizeof *samples->durations);
    samples->durations[sample] = duration;
}

void samples_add_metric(struct samples *samples)
{
    array_push(&samples->values, xcalloc(samples->capacity, sizeof(int64_t)));
}

sample_id *samples_find_firsts(const struct samples *samples, size_t set_count)
{
    sample_id *firsts = xmalloc(set_count, sizeof *firsts);
    for (label_set set = 0; set < set_count; set++)
        firsts[set] = NO_SAMPLE;
    for (sample_id sample = samples->count; sample--;)
        firsts[samples->labels[sample]] = sample;
    return firsts;
}

struct sample_period *samples_find_periods(const struct samples *samples)
{
    if (!samples->times)
        return NULL;
    struct sample_period *periods =
        xmalloc(samples->count / SAMPLES_IN_A_PERIOD + 1, sizeof *periods);
    for (size_t first = 0; first < samples->count; first += SAMPLES_IN_A_PERIOD) {
        struct sample_period period = {INT64_MAX, INT64_MIN};
        size_t end = MIN(first + SAMPLES_IN_A_PERIOD, samples->count);
        for (sample_id sample = (sample_id)first; sample < end; sample++) {
            int64_t time = samples->times[sample];
            if (time == NO_TIME)
                continue;
            period.from = MIN(period.from, time);
            period.to = MAX(period.to, saturating_sum(time, sample_duration(samples, sample)));
        }
        periods[first / SAMPLES_IN_A_PERIOD] = period;
    }
    return periods;
}

void samples_free(struct samples *samples)
{
    free(samples->stacks);
    free(samples->labels);
    free(samples->times);
    free(samples->durations);
    for (size_t i = 0; i < samples->values.count; i++)
        free(samples->values.items[i]);
    array_free(&samples->values);
    *samples = (struct samples){0};
}
