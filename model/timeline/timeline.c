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
    const struct samples *samples = timeline_samples(timeline);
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

static function_id *list_functions(const struct profile *profile)
{
    function_id *functions = xmalloc(profile->stacks.count, sizeof *functions);
    for (node_id node = 0; node < profile->stacks.count; node++) {
        function_id id = node_function(profile, node);
        bool is_idle = profile->symbols->functions.items[id].flags & FUNCTION_IDLE;
        functions[node] = is_idle ? IDLE_FUNCTION : id;
    }
    return functions;
}

struct timeline *timeline_new(struct profile *profile, metric_id id)
{
    /* Neither calls nor waits say when the program ran. */
    if (profile_metric(profile, id)->per_node || profile_metric(profile, id)->is_off_cpu)
        id = profile->metrics.default_id;
    const struct metric *metric = profile_metric(profile, id);
    int64_t *const *columns = profile->recording->samples.values.items;
    struct timeline *timeline = xmalloc(1, sizeof *timeline);
    *timeline = (struct timeline){
        .profile = profile_share(profile),
        .trail = trail_new(profile),
        .metric = metric,
        .values = columns[id],
        .lengths = metric->unit == UNIT_NANOSECONDS && metric->scale == 1 ? columns[id] : NULL,
        .functions = list_functions(profile),
        .duration = timeline_duration(profile, SIDE_NEW),
    };
    for (metric_id other = 0; other < profile->metrics.count; other++)
        if (profile_metric(profile, other)->is_off_cpu)
            timeline->off_cpu = columns[other];
    timeline->period = find_period(timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    trail_free(&timeline->trail);
    profile_release(timeline->profile);
    free(timeline->functions);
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
