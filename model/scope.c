#include "model/scope.h"

struct scope *scope_new(const struct recording *recording)
{
    struct scope *scope = xmalloc(1, sizeof *scope);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        scope->admits[side] = xcalloc(labels_set_count(&recording->labels), sizeof(bool));
        scope->windows[side] = xmalloc(recording->runs.count, sizeof(struct window));
        for (size_t run = 0; run < recording->runs.count; run++)
            scope->windows[side][run] = (struct window){0, WINDOW_OPEN_END};
    }
    return scope;
}

void scope_free(struct scope *scope)
{
    for (enum side side = 0; scope && side < SIDE_COUNT; side++) {
        free(scope->admits[side]);
        free(scope->windows[side]);
    }
    free(scope);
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

bool cursor_next_run(struct sample_cursor *cursor)
{
    while (cursor->next_run < cursor->recording->runs.count) {
        const struct run *run = &cursor->recording->runs.items[cursor->next_run];
        cursor->window = cursor->scope->windows[cursor->side][cursor->next_run++];
        cursor->next = run->first;
        cursor->run_end = run->end;
        cursor->run_start = run->start_time;
        if (run->first < run->end)
            return true;
    }
    return false;
}
