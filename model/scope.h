/* Which samples of a recording a selection takes, and how much of each. */
#pragma once

#include "model/base/number.h"
#include "model/recording.h"

#define WINDOW_OPEN_END INT64_MAX

/* From `from` up to, but not including, `to`, in nanoseconds since the start of a run. One that
 * reaches the end of the run has an open end, so that it holds the last sample. */
struct window {
    int64_t from, to;
    bool is_set; /* else it holds every sample, with a time or without */
};

struct scope {
    bool *admits[SIDE_COUNT];                /* by label set */
    struct window *windows[SIDE_COUNT];      /* by run */
    struct sample_range *bounds[SIDE_COUNT]; /* by run: its window holds no sample beyond these */
};

/* One that admits nothing, at any time. */
struct scope *scope_new(const struct recording *recording);
void scope_free(struct scope *scope);

/* Of the run with this index. */
void scope_set_window(struct scope *scope, const struct recording *recording, enum side side,
                      size_t index, struct window window);

/* No sample is taken outside of these. */
struct sample_range scope_bounds(const struct scope *scope, const struct recording *recording,
                                 unsigned side_count);

/* Whether a side admits the labels of any of the run's samples. */
bool scope_takes_run(const struct scope *scope, const struct recording *recording,
                     const struct run *run, enum side side);

/* A stretch of time in a run: a sample, or the part of one that a window holds. */
struct interval {
    int64_t start, duration;
};

static inline bool window_meets(struct window window, struct interval sample)
{
    return sample.start < window.to && window.from < window.to &&
           (sample.start >= window.from || sample.duration > window.from - sample.start);
}

static inline bool window_cuts(struct window window, struct interval sample)
{
    return sample.start < window.from || sample.duration > window.to - sample.start;
}

/* The part of a value that falls in the window. Those of adjoining windows add up to the value. */
int64_t window_share(struct window window, struct interval sample, int64_t value,
                     bool at_start_only);

/* Whether a window that is set holds any of a sample, whose run starts at `origin`. */
static inline bool window_takes(struct window window, const struct samples *samples,
                                sample_id sample, int64_t origin)
{
    int64_t time = samples->times[sample];
    return time != NO_TIME &&
           window_meets(window, (struct interval){time - origin, sample_duration(samples, sample)});
}

/* Adds what a side takes of each sample to the sum at its place, and returns the total. It is
 * several times as fast as a cursor, and faster still if no other side has samples in `places`. */
int64_t scope_add_values(const struct scope *scope, const struct recording *recording,
                         enum side side, metric_id metric, const node_id *places, bool is_only_side,
                         int64_t *sums);

/* For each sample of this part that the side takes, sets its key to its stack plus the offset of
 * its label set, and marks that set in `taken_sets`. */
void scope_key_samples(const struct scope *scope, const struct recording *recording, enum side side,
                       struct sample_range part, const uint32_t *offsets, uint32_t *keys,
                       bool *taken_sets);

/* Goes through the samples that one side takes, in the order of the recording:
 *
 *     struct sample_cursor at = scope_samples(scope, recording, side);
 *     while (cursor_next_sample(&at))
 */
struct sample_cursor {
    const struct recording *recording;
    const struct scope *scope;
    enum side side;
    size_t next_run;
    sample_id next, run_end;
    int64_t run_start;

    sample_id sample;
    struct window window;
    bool is_cut; /* the window holds only a part of the sample */
};

static inline struct sample_cursor scope_samples(const struct scope *scope,
                                                 const struct recording *recording, enum side side)
{
    return (struct sample_cursor){recording, scope, side};
}

bool cursor_next_run(struct sample_cursor *cursor);

/* Of a sample that has a time. */
static inline struct interval cursor_interval(const struct sample_cursor *cursor)
{
    const struct samples *samples = &cursor->recording->samples;
    return (struct interval){samples->times[cursor->sample] - cursor->run_start,
                             sample_duration(samples, cursor->sample)};
}

static inline bool cursor_next_sample(struct sample_cursor *cursor)
{
    const struct samples *samples = &cursor->recording->samples;
    while (cursor->next < cursor->run_end || cursor_next_run(cursor)) {
        cursor->sample = cursor->next++;
        cursor->is_cut = false;
        if (!cursor->scope->admits[cursor->side][samples->labels[cursor->sample]])
            continue;
        if (!cursor->window.is_set)
            return true;
        if (samples->times[cursor->sample] == NO_TIME)
            continue;
        struct interval interval = cursor_interval(cursor);
        cursor->is_cut = window_cuts(cursor->window, interval);
        if (window_meets(cursor->window, interval))
            return true;
    }
    return false;
}

/* The stored value of the sample, or of the part of it that the window holds. */
static inline int64_t cursor_value(const struct sample_cursor *cursor, metric_id metric)
{
    int64_t value = cursor->recording->samples.values.items[metric][cursor->sample];
    return cursor->is_cut ? window_share(cursor->window, cursor_interval(cursor), value,
                                         cursor->recording->metrics.items[metric].per_node)
                          : value;
}
