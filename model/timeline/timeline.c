#include "model/timeline/timeline.h"

enum { SAMPLES_FOR_PERIOD = 1 << 15 };

int64_t timeline_duration(const struct profile *profile, enum side side)
{
    const struct recording *recording = profile->recording;
    const struct scope *scope = profile_unfiltered(profile)->scope;
    int64_t longest = 0;
    for (size_t i = 0; recording->samples.times && i < recording->runs.count; i++) {
        const struct run *run = &recording->runs.items[i];
        if (recording->runs.count > 1 && !scope_takes_run(scope, recording, run, side))
            continue;
        if (!run_has_times(run))
            return 0;
        longest = MAX(longest, run_duration(run));
    }
    return longest;
}

static int compare_times(const void *left, const void *right)
{
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

/* The median over the first points. A point's own length is preferred to the time since the last
 * one with the same labels, which also holds any time that the thread did not run. */
static int64_t find_period(const struct timeline *timeline)
{
    const struct samples *samples = &timeline->samples;
    int64_t *latest =
        xcalloc(labels_set_count(&timeline->profile->recording->labels), sizeof *latest);
    ARRAY(int64_t) gaps = {0};
    for (sample_id sample = 0; sample < samples->count && gaps.count < SAMPLES_FOR_PERIOD;
         sample++) {
        if (samples->times[sample] == NO_TIME || sample_duration(samples, sample) ||
            timeline->values[sample] <= 0)
            continue;
        int64_t time = timeline_time(timeline, sample), *last = &latest[samples->labels[sample]];
        int64_t gap = timeline->lengths ? timeline->lengths[sample] : time - *last;
        if (gap > 0)
            array_push(&gaps, gap);
        *last = time;
    }
    int64_t period = 0;
    if (gaps.count) {
        qsort(gaps.items, gaps.count, sizeof *gaps.items, compare_times);
        period = gaps.items[(gaps.count - 1) / 2];
    }
    array_free(&gaps);
    free(latest);
    return MIN(period, timeline->duration);
}

static bool *mark_idle_stacks(const struct timeline *timeline)
{
    const struct symbols *symbols = timeline->profile->symbols;
    bool *functions = xmalloc(symbols->functions.count, sizeof *functions);
    for (function_id id = 0; id < symbols->functions.count; id++)
        functions[id] = symbols->functions.items[id].flags & FUNCTION_IDLE;
    bool *marks = memchr(functions, true, symbols->functions.count)
                      ? timeline_mark_stacks(timeline, functions)
                      : NULL;
    free(functions);
    return marks;
}

/* Several metrics may be waits, such as for locks and for files. */
static bool *mark_waits(const struct recording *recording)
{
    const struct samples samples = recording->samples;
    bool *waits = NULL;
    for (metric_id metric = 0; metric < recording->metrics.count; metric++) {
        if (!recording->metrics.items[metric].is_off_cpu)
            continue;
        waits = waits ? waits : xcalloc(samples.count, sizeof *waits);
        const int64_t *values = samples.values.items[metric];
        for (sample_id sample = 0; sample < samples.count; sample++)
            waits[sample] |= values[sample] != 0;
    }
    return waits;
}

struct timeline *timeline_new(struct profile *profile, metric_id id)
{
    /* Neither calls nor waits say when the program ran. */
    if (profile_metric(profile, id)->per_node || profile_metric(profile, id)->is_off_cpu)
        id = profile->metrics.default_id;
    const struct metric *metric = profile_metric(profile, id);
    const struct recording *recording = profile->recording;
    int64_t *const *columns = recording->samples.values.items;
    struct timeline *timeline = xmalloc(1, sizeof *timeline);
    *timeline = (struct timeline){
        .profile = profile_share(profile),
        .trail = trail_new(profile),
        .samples = recording->samples,
        .origin = recording->runs.count == 1 ? recording->runs.items[0].start_time : NO_TIME,
        .metric = metric,
        .values = columns[id],
        .lengths = metric->unit == UNIT_NANOSECONDS && metric->scale == 1 ? columns[id] : NULL,
        .duration = timeline_duration(profile, SIDE_NEW),
    };
    timeline->off_cpu = mark_waits(recording);
    timeline->idle = mark_idle_stacks(timeline);
    timeline->period = find_period(timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    trail_free(&timeline->trail);
    profile_release(timeline->profile);
    free(timeline->off_cpu);
    free(timeline->idle);
    free(timeline);
}

bool *timeline_mark_stacks(const struct timeline *timeline, const bool *functions)
{
    const struct stacks *stacks = &timeline->profile->stacks;
    bool *marks = xcalloc(stacks->count, sizeof *marks);
    for (node_id node = 1; node < stacks->count;) {
        bool is_marked = functions[node_function(timeline->profile, node)];
        node_id end = is_marked ? stacks->ends[node] : node + 1;
        memset(marks + node, is_marked, end - node);
        node = end;
    }
    return marks;
}

bool *timeline_mark_function(const struct timeline *timeline, function_id function)
{
    bool *only = xcalloc(timeline->profile->symbols->functions.count, sizeof *only);
    only[function] = true;
    bool *marks = timeline_mark_stacks(timeline, only);
    free(only);
    return marks;
}
