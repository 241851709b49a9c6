#include "model/view/labels.h"

#include "model/select/trail.h"
#include "model/view/method.h"

struct label_rows {
    struct label_keys keys;
    struct key_table rows; /* (the place of the key in that list, the value) */
    ARRAY(int64_t) sums;   /* by row, then by metric, then by side */
    size_t stride;
};

/* For the caller to free: by label set, then as the sums above. */
static int64_t *sum_sets(const struct profile *profile, size_t stride)
{
    const struct samples *samples = &profile->recording->samples;
    int64_t *sums = xcalloc(labels_set_count(&profile->recording->labels), stride * sizeof *sums);
    struct trail trail = trail_new(profile);
    for (enum side side = 0; side < profile->side_count; side++) {
        for (struct sample_cursor at = trail_samples(&trail, side); cursor_next_sample(&at);) {
            int64_t *sum = &sums[samples->labels[at.sample] * stride + side];
            for (metric_id metric = 0; metric < profile->metrics.count; metric++, sum += SIDE_COUNT)
                if (trail_node(&trail, at.sample, profile_metric(profile, metric)) != NO_NODE)
                    *sum +=
                        profile_weigh(profile, at.next_run - 1, metric, cursor_value(&at, metric));
        }
    }
    trail_free(&trail);
    return sums;
}

static void add_to_row(struct label_rows *state, uint32_t key, frame_id value, const int64_t *sums)
{
    size_t row = key_table_intern(&state->rows, key_of_pair(key, value));
    array_extend(&state->sums, (row + 1) * state->stride, 0);
    for (size_t i = 0; i < state->stride; i++)
        state->sums.items[row * state->stride + i] =
            saturating_sum(state->sums.items[row * state->stride + i], sums[i]);
}

static void add_set(struct label_rows *state, const struct recording *recording, label_set set,
                    const int64_t *sums)
{
    struct label_range labels = labels_of(&recording->labels, set);
    for (uint32_t key = 0; key < state->keys.list.count; key++) {
        bool has_key = false;
        for (size_t i = 0; i < labels.count; i++) {
            if (!label_has_key(&labels.items[i], recording->symbols, state->keys.list.items[key]))
                continue;
            add_to_row(state, key, labels.items[i].value, sums);
            has_key = true;
        }
        if (!has_key)
            add_to_row(state, key, recording->no_value, sums);
    }
}

static bool open_labels(struct view *view, struct error *error)
{
    (void)error;
    const struct recording *recording = view->profile->recording;
    struct label_rows *state = view->state = xmalloc(1, sizeof *state);
    *state = (struct label_rows){recording_label_keys(recording),
                                 .stride = recording->metrics.count * SIDE_COUNT};
    int64_t *sums = sum_sets(view->profile, state->stride);
    for (label_set set = 0; set < labels_set_count(&recording->labels); set++) {
        const int64_t *own = &sums[set * state->stride],
                      *shown = own + (size_t)view->options.metric * SIDE_COUNT;
        if (shown[SIDE_NEW] || shown[SIDE_OLD])
            add_set(state, recording, set, own);
    }
    free(sums);
    return true;
}

static void close_labels(void *context)
{
    struct label_rows *state = context;
    array_free(&state->keys.list);
    key_table_free(&state->rows);
    array_free(&state->sums);
    free(state);
}

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    const struct label_rows *state = view->state;
    int64_t sum =
        state->sums.items[source->index * state->stride + (size_t)metric * SIDE_COUNT + side];
    return (struct cost){sum, sum};
}

static uint32_t key_of(const struct view *view, const struct row_source *source)
{
    return key_high(((const struct label_rows *)view->state)->rows.keys.items[source->index]);
}

static int by_key_then_total(const void *left, const void *right, void *context)
{
    const struct view *view = context;
    const struct row_source *a = left, *b = right;
    int order = COMPARE(key_of(view, a), key_of(view, b));
    for (enum side side = 0; side < SIDE_COUNT && !order; side++)
        order = COMPARE(magnitude(measure(view, b, view->options.metric, side).total),
                        magnitude(measure(view, a, view->options.metric, side).total));
    return order ? order
                 : span_compare(frame_name(view->profile->symbols, a->frame),
                                frame_name(view->profile->symbols, b->frame));
}

/* --top counts the values of each key. */
static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    (void)row;
    const struct key_table *rows = &((const struct label_rows *)view->state)->rows;
    struct row_source *sources = xmalloc(rows->keys.count, sizeof *sources);
    for (uint32_t i = 0; i < rows->keys.count; i++)
        sources[i] = (struct row_source){key_low(rows->keys.items[i]), i};
    qsort_r(sources, rows->keys.count, sizeof *sources, by_key_then_total, (void *)view);
    for (size_t i = 0, first = 0; i < rows->keys.count; i++) {
        first = key_of(view, &sources[i]) == key_of(view, &sources[first]) ? first : i;
        if (view->options.top && i - first >= view->options.top)
            array_push(&listing->omitted, sources[i]);
        else
            array_push(&listing->sources, sources[i]);
    }
    free(sources);
}

struct span label_row_key(const struct view *view, const struct row *row)
{
    return ((const struct label_rows *)view->state)->keys.list.items[key_of(view, &row->source)];
}

const struct view_method method_labels = {
    .title = "Label",
    .row_kind = ROW_LABEL,
    .is_list = true,
    .splits_samples = true,
    .open = open_labels,
    .close = close_labels,
    .list = list,
    .measure = measure,
    .leads_to = source_is_found,
};
