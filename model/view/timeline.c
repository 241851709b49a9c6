#include "model/view/timeline.h"

#include "model/select/trail.h"
#include "model/view/method.h"

struct slice {
    frame_id hottest;
    int64_t hottest_self[SIDE_COUNT];
};

struct slice_table {
    uint32_t count;
    int64_t *starts[SIDE_COUNT]; /* by slice, and then where the last ends */
    struct slice *slices;
    int64_t *sums; /* by slice, then by metric, then by side */
    size_t stride;
};

struct function_self {
    int64_t sides[SIDE_COUNT];
};

struct slicer {
    const struct view *view;
    struct slice_table *table;
    struct trail trail;
    struct key_table functions; /* (slice, function) */
    ARRAY(struct function_self) selves;
};

/* From the earliest start of a window to the latest end of one, or of its run. */
static bool cut_slices(struct slicer *slicer, enum side side, struct error *error)
{
    const struct recording *recording = slicer->view->profile->recording;
    int64_t from = WINDOW_OPEN_END, to = 0;
    for (size_t i = 0; i < recording->runs.count; i++) {
        const struct run *run = &recording->runs.items[i];
        struct window window = slicer->trail.selected->scope->windows[side][i];
        if (!scope_takes_run(slicer->trail.selected->scope, recording, run, side))
            continue;
        if (!run_has_times(run))
            return error_set(error, "cannot show a timeline: %s has no timestamps",
                             run_name(recording, run));
        from = MIN(from, window.from);
        to = MAX(to, MIN(window.to, run_duration(run)));
    }
    from = MIN(from, to);
    struct slice_table *table = slicer->table;
    table->starts[side] = xmalloc(table->count + 1, sizeof(int64_t));
    for (uint32_t slice = 0; slice <= table->count; slice++)
        table->starts[side][slice] = from + scale_down(to - from, slice, table->count);
    return true;
}

/* The last slice that starts at or before this time, or else the first. */
static uint32_t slice_at(const int64_t *starts, uint32_t count, int64_t time)
{
    uint32_t low = 0;
    for (uint32_t length = count; length > 1; length -= length / 2)
        low += starts[low + length / 2] <= time ? length / 2 : 0;
    return low;
}

static void add_self(struct slicer *slicer, uint32_t slice, node_id node, enum side side,
                     int64_t value)
{
    const struct profile *profile = slicer->view->profile;
    if (!value || !node_is_call(profile, node))
        return;
    uint32_t id =
        key_table_intern(&slicer->functions, key_of_pair(slice, node_function(profile, node)));
    array_extend(&slicer->selves, id + 1, (struct function_self){0});
    slicer->selves.items[id].sides[side] += value;
}

static void add_sample(struct slicer *slicer, const struct sample_cursor *at)
{
    const struct profile *profile = slicer->view->profile;
    struct slice_table *table = slicer->table;
    const int64_t *starts = table->starts[at->side];
    struct interval sample = cursor_interval(at);
    uint32_t last = slice_at(starts, table->count, sample.start + sample.duration);
    for (uint32_t slice = sample.duration ? slice_at(starts, table->count, sample.start) : last;
         slice <= last; slice++) {
        struct window window = {
            MAX(starts[slice], at->window.from),
            MIN(slice + 1 < table->count ? starts[slice + 1] : WINDOW_OPEN_END, at->window.to)};
        for (metric_id id = 0; id < profile->metrics.count && window.from < window.to; id++) {
            const struct metric *metric = profile_metric(profile, id);
            node_id node = trail_node(&slicer->trail, at->sample, metric);
            int64_t value =
                node == NO_NODE
                    ? 0
                    : window_share(window, sample,
                                   profile->recording->samples.values.items[id][at->sample],
                                   metric->per_node);
            value = profile_weigh(profile, at->next_run - 1, id, value);
            table->sums[slice * table->stride + (size_t)id * SIDE_COUNT + at->side] += value;
            if (id == slicer->view->options.metric)
                add_self(slicer, slice, node, at->side, value);
        }
    }
}

static bool add_samples(struct slicer *slicer, enum side side, struct error *error)
{
    const struct view *view = slicer->view;
    for (struct sample_cursor at = trail_samples(&slicer->trail, side); cursor_next_sample(&at);) {
        if (sample_time(&view->profile->recording->samples, at.sample) != NO_TIME)
            add_sample(slicer, &at);
        else if (cursor_value(&at, view->options.metric))
            return error_set(error,
                             "cannot show a timeline: some samples of '%s' have no timestamps",
                             view_metric(view)->name);
    }
    return true;
}

static void find_hottest(const struct slicer *slicer)
{
    const struct symbols *symbols = slicer->view->profile->symbols;
    for (size_t i = 0; i < slicer->selves.count; i++) {
        uint64_t key = slicer->functions.keys.items[i];
        struct slice *slice = &slicer->table->slices[key_high(key)];
        const int64_t *self = slicer->selves.items[i].sides;
        frame_id frame = symbols->functions.items[key_low(key)].frame;
        int order = COMPARE(magnitude(self[SIDE_NEW]), magnitude(slice->hottest_self[SIDE_NEW]));
        if (order > 0 ||
            (!order && self[SIDE_NEW] &&
             span_compare(frame_name(symbols, frame), frame_name(symbols, slice->hottest)) < 0))
            *slice = (struct slice){frame, {self[SIDE_NEW], self[SIDE_OLD]}};
    }
}

static bool open_timeline(struct view *view, struct error *error)
{
    struct slice_table *table = view->state = xmalloc(1, sizeof *table);
    *table = (struct slice_table){view->options.slices ? view->options.slices : DEFAULT_SLICES,
                                  .stride = view->profile->metrics.count * SIDE_COUNT};
    table->slices = xcalloc(table->count, sizeof *table->slices);
    table->sums = xcalloc(table->count, table->stride * sizeof *table->sums);
    struct slicer slicer = {view, table, trail_new(view->profile)};
    bool opened = true;
    for (enum side side = 0; side < view->profile->side_count && opened; side++)
        opened = cut_slices(&slicer, side, error) && add_samples(&slicer, side, error);
    find_hottest(&slicer);
    trail_free(&slicer.trail);
    key_table_free(&slicer.functions);
    array_free(&slicer.selves);
    return opened;
}

static void close_timeline(void *state)
{
    struct slice_table *table = state;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        free(table->starts[side]);
    free(table->slices);
    free(table->sums);
    free(table);
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    (void)row;
    const struct slice_table *table = view->state;
    for (uint32_t slice = 0; slice < table->count; slice++)
        array_push(&listing->sources, (struct row_source){table->slices[slice].hottest, slice});
}

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    const struct slice_table *table = view->state;
    return (struct cost){
        metric == view->options.metric ? table->slices[source->index].hottest_self[side] : 0,
        table->sums[source->index * table->stride + (size_t)metric * SIDE_COUNT + side]};
}

struct interval slice_row_interval(const struct view *view, const struct row *row)
{
    const int64_t *start =
        &((const struct slice_table *)view->state)->starts[SIDE_NEW][row->source.index];
    return (struct interval){start[0], start[1] - start[0]};
}

const struct view_method method_timeline = {
    .title = "Hottest function",
    .row_kind = ROW_SLICE,
    .is_list = true,
    .splits_samples = true,
    .open = open_timeline,
    .close = close_timeline,
    .list = list,
    .measure = measure,
    .leads_to = source_is_found,
};
