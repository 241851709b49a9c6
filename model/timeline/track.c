#include "model/timeline/track.h"
#include "model/base/parallel.h"
#include "model/base/sorted.h"

static int earlier_first(const void *left, const void *right, void *timeline)
{
    sample_id a = *(const sample_id *)left, b = *(const sample_id *)right;
    int order = COMPARE(timeline_time(timeline, a), timeline_time(timeline, b));
    return order ? order : COMPARE(a, b);
}

struct track_part {
    ARRAY(sample_id) samples;
    bool is_in_order;
};

struct track_job {
    const struct timeline *timeline;
    const struct lanes *lanes;
    uint32_t lane;
    size_t part_count;
    struct track_part *parts;
};

static void list_part(void *context, size_t index)
{
    const struct track_job job = *(const struct track_job *)context;
    const struct timeline timeline = *job.timeline;
    const uint32_t *lane_of_set = job.lanes->of_set;
    const struct sample_range range =
        sample_range_part((struct sample_range){0, timeline.samples.count}, job.part_count, index);
    struct track_part part = {.is_in_order = true};
    int64_t latest = 0;
    for (sample_id sample = range.first; sample < range.end; sample++) {
        struct stretch stretch;
        if (lane_of_set[timeline.samples.labels[sample]] != job.lane ||
            !timeline_stretch(&timeline, sample, &stretch))
            continue;
        part.is_in_order &= stretch.time.start >= latest;
        latest = stretch.time.start;
        array_push(&part.samples, sample);
    }
    job.parts[index] = part;
}

struct track track_new(const struct timeline *timeline, const struct lanes *lanes, uint32_t lane)
{
    struct track_job job = {timeline, lanes, lane, samples_part_count(&timeline->samples)};
    job.parts = xmalloc(job.part_count, sizeof *job.parts);
    parallel_run(job.part_count, list_part, &job);
    struct track track = {timeline};
    bool is_in_order = true;
    for (struct track_part *part = job.parts; part < job.parts + job.part_count; part++) {
        is_in_order &=
            part->is_in_order &&
            (!track.samples.count || !part->samples.count ||
             earlier_first(&array_last(&track.samples), part->samples.items, (void *)timeline) < 0);
        array_append(&track.samples, &part->samples);
        array_free(&part->samples);
    }
    free(job.parts);
    if (!is_in_order)
        qsort_r(track.samples.items, track.samples.count, sizeof(sample_id), earlier_first,
                (void *)timeline);
    return track;
}

size_t track_count_before(const struct track *track, int64_t time)
{
    return PARTITION_POINT(i, track->samples.count,
                           track_recorded_stretch(track, i).time.start < time);
}

struct stretch track_stretch(const struct track *track, size_t position)
{
    struct stretch stretch = track_recorded_stretch(track, position);
    if (position + 1 == track->samples.count)
        return stretch;
    struct stretch next = track_recorded_stretch(track, position + 1);
    int64_t gap = next.time.start - interval_end(stretch.time);
    if (gap < 0 ? stretch.is_point
                : (stretch.is_point || next.is_point) && gap < track->timeline->period)
        stretch.time.duration = MAX(stretch.time.duration + gap, 1);
    return stretch;
}

/* Whether a sample and the next are both of the call. */
static bool continues(const struct timeline *timeline, struct stretch a, struct stretch b,
                      node_id call)
{
    const struct stacks *stacks = &timeline->profile->stacks;
    node_id end = node_is_call(timeline->profile, call) ? stacks->ends[call] : call + 1;
    return MIN(a.node, b.node) >= call && MAX(a.node, b.node) < end &&
           (stacks->repeats_siblings ||
            b.time.start - interval_end(a.time) < MAX(timeline->period, 1));
}

size_t track_call_first(const struct track *track, size_t position, node_id call)
{
    for (struct stretch later = track_recorded_stretch(track, position); position; position--) {
        struct stretch earlier = track_recorded_stretch(track, position - 1);
        if (!continues(track->timeline, earlier, later, call))
            break;
        later = earlier;
    }
    return position;
}

size_t track_call_last(const struct track *track, size_t position, node_id call)
{
    for (struct stretch earlier = track_recorded_stretch(track, position);
         position + 1 < track->samples.count; position++) {
        struct stretch later = track_recorded_stretch(track, position + 1);
        if (!continues(track->timeline, earlier, later, call))
            break;
        earlier = later;
    }
    return position;
}
