#include "model/scope.h"

enum { PREFETCH_DISTANCE = 32 };

struct scope *scope_new(const struct recording *recording)
{
    struct scope *scope = xmalloc(1, sizeof *scope);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        scope->admits[side] = xcalloc(labels_set_count(&recording->labels), sizeof(bool));
        scope->windows[side] = xmalloc(recording->runs.count, sizeof(struct window));
        scope->bounds[side] = xmalloc(recording->runs.count, sizeof(struct sample_range));
        for (size_t run = 0; run < recording->runs.count; run++)
            scope_set_window(scope, recording, side, run, (struct window){0, WINDOW_OPEN_END});
    }
    return scope;
}

void scope_free(struct scope *scope)
{
    for (enum side side = 0; scope && side < SIDE_COUNT; side++) {
        free(scope->admits[side]);
        free(scope->windows[side]);
        free(scope->bounds[side]);
    }
    free(scope);
}

/* Whether the window holds nothing of the period that this sample is in. */
static bool misses_period(struct window window, const struct recording *recording, sample_id sample,
                          int64_t origin)
{
    struct sample_period period = recording->periods[sample / SAMPLES_IN_A_PERIOD];
    return period.to < saturating_sum(origin, window.from) ||
           period.from > saturating_sum(origin, window.to);
}

/* Samples mostly come in order of time, so the bounds leave little else to go through. */
void scope_set_window(struct scope *scope, const struct recording *recording, enum side side,
                      size_t index, struct window window)
{
    const struct run *run = &recording->runs.items[index];
    sample_id first = run->first, end = run->end;
    while (window.is_set && first < end && misses_period(window, recording, first, run->start_time))
        first += MIN(SAMPLES_IN_A_PERIOD - first % SAMPLES_IN_A_PERIOD, end - first);
    while (window.is_set && first < end &&
           misses_period(window, recording, end - 1, run->start_time))
        end -= MIN((end - 1) % SAMPLES_IN_A_PERIOD + 1, end - first);
    scope->windows[side][index] = window;
    scope->bounds[side][index] = (struct sample_range){first, end};
}

struct sample_range scope_bounds(const struct scope *scope, const struct recording *recording,
                                 unsigned side_count)
{
    struct sample_range all = {recording->samples.count, 0};
    for (size_t i = 0; i < recording->runs.count * side_count; i++) {
        struct sample_range bounds = scope->bounds[i % side_count][i / side_count];
        if (bounds.first < bounds.end)
            all = (struct sample_range){MIN(all.first, bounds.first), MAX(all.end, bounds.end)};
    }
    return all.end ? all : (struct sample_range){0};
}

bool scope_takes_run(const struct scope *scope, const struct recording *recording,
                     const struct run *run, enum side side)
{
    for (sample_id sample = run->first; sample < run->end; sample++)
        if (scope->admits[side][recording->samples.labels[sample]])
            return true;
    return false;
}

/* What has accrued of a value by this time, if it accrues evenly. */
static int64_t accrued(struct interval sample, int64_t value, int64_t time)
{
    int64_t passed = MIN(MAX(time - sample.start, 0), sample.duration);
    return value < 0 ? -scale_down(-value, passed, sample.duration)
                     : scale_down(value, passed, sample.duration);
}

int64_t window_share(struct window window, struct interval sample, int64_t value,
                     bool at_start_only)
{
    if (at_start_only || !sample.duration)
        return sample.start >= window.from && sample.start < window.to ? value : 0;
    return accrued(sample, value, window.to) - accrued(sample, value, window.from);
}

int64_t scope_add_values(const struct scope *scope, const struct recording *recording,
                         enum side side, metric_id metric, const node_id *places, bool is_only_side,
                         int64_t *sums)
{
    /* Copies, which the compiler need not read again after each store. */
    const struct samples samples = recording->samples;
    const int64_t *values = samples.values.items[metric];
    const bool *admits = scope->admits[side], per_node = recording->metrics.items[metric].per_node;
    int64_t total = 0;
    for (size_t run = 0; run < recording->runs.count; run++) {
        const struct window window = scope->windows[side][run];
        const struct sample_range bounds = scope->bounds[side][run];
        const int64_t origin = recording->runs.items[run].start_time;
        for (sample_id sample = bounds.first; sample < bounds.end; sample++) {
            node_id ahead = places[MIN(sample + PREFETCH_DISTANCE, bounds.end - 1)];
            __builtin_prefetch(&sums[ahead == NO_NODE ? ROOT_NODE : ahead], 1);
            int64_t value = values[sample];
            if (!value || places[sample] == NO_NODE ||
                (!is_only_side &&
                 (!admits[samples.labels[sample]] ||
                  (window.is_set && !window_takes(window, &samples, sample, origin)))))
                continue;
            if (window.is_set && sample_duration(&samples, sample)) {
                struct interval time = {samples.times[sample] - origin, samples.durations[sample]};
                value =
                    window_cuts(window, time) ? window_share(window, time, value, per_node) : value;
            }
            sums[places[sample]] += value;
            total += value;
        }
    }
    return total;
}

void scope_key_samples(const struct scope *scope, const struct recording *recording, enum side side,
                       struct sample_range part, const uint32_t *offsets, uint32_t *keys,
                       bool *taken_sets)
{
    const struct samples samples = recording->samples;
    const bool *admits = scope->admits[side];
    for (size_t run = 0; run < recording->runs.count; run++) {
        const struct window window = scope->windows[side][run];
        const struct sample_range bounds = scope->bounds[side][run];
        const int64_t origin = recording->runs.items[run].start_time;
        for (sample_id sample = MAX(bounds.first, part.first); sample < MIN(bounds.end, part.end);
             sample++) {
            label_set set = samples.labels[sample];
            if (admits[set] && (!window.is_set || window_takes(window, &samples, sample, origin))) {
                keys[sample] = offsets[set] + samples.stacks[sample];
                taken_sets[set] = true;
            }
        }
    }
}

bool cursor_next_run(struct sample_cursor *cursor)
{
    while (cursor->next_run < cursor->recording->runs.count) {
        const struct run *run = &cursor->recording->runs.items[cursor->next_run];
        struct sample_range bounds = cursor->scope->bounds[cursor->side][cursor->next_run];
        cursor->window = cursor->scope->windows[cursor->side][cursor->next_run++];
        cursor->next = bounds.first;
        cursor->run_end = bounds.end;
        cursor->run_start = run->start_time;
        if (bounds.first < bounds.end)
            return true;
    }
    return false;
}
