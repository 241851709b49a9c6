#include "model/view/changes.h"

#include "model/compare/sampling.h"
#include "model/view/method.h"
#include "model/view/values.h"

enum { CACHED_ROWS = 512 };

/* A row's margins take a pass over its runs, and each frame of the screen asks for them again. */
struct margins {
    bool is_filled;
    uint64_t identity;
    double of_total, of_self;
};

struct run_cache {
    struct run_costs *costs; /* made on first use */
    struct margins rows[CACHED_ROWS];
};

struct run_cache *run_cache_new(void)
{
    return xcalloc(1, sizeof(struct run_cache));
}

void run_cache_free(struct run_cache *cache)
{
    if (cache)
        run_costs_free(cache->costs);
    free(cache);
}

static const struct run_costs *costs_of(const struct view *view)
{
    if (!view->run_cache->costs)
        view->run_cache->costs = run_costs_new(view->profile, view->options.metric);
    return view->run_cache->costs;
}

static bool has_runs(const struct view *view, const struct row *row)
{
    return view->profile->averaging && view->method->measure_runs && row->kind != ROW_HIDDEN;
}

struct cost *row_costs_by_run(const struct view *view, const struct row *row)
{
    if (!has_runs(view, row))
        return NULL;
    size_t count = view->profile->recording->runs.count;
    struct cost *by_run = xcalloc(count, sizeof *by_run);
    if (row->kind == ROW_ROOT)
        run_costs_add_whole(costs_of(view), by_run);
    else
        view->method->measure_runs(view, &row->source, costs_of(view), by_run);
    for (size_t run = 0; run < count && (row->kind == ROW_NO_FRAME || view_metric(view)->per_node);
         run++)
        by_run[run].total = by_run[run].self;
    return by_run;
}

static double margin_of(const struct view *view, const struct cost *by_run, bool of_self)
{
    struct welch test =
        run_costs_compare(costs_of(view), by_run, of_self, view->options.scaling.factor);
    return welch_margin(&test);
}

static uint64_t identity_of(const struct row *row)
{
    uint64_t hash = hash_number(key_of_pair(row->source.frame, row->source.index)) + row->kind;
    return row->source.members
               ? hash + hash_number(key_of_pair(row->source.members->origin, row->depth))
               : hash;
}

static const struct margins *margins_of(const struct view *view, const struct row *row)
{
    uint64_t identity = identity_of(row);
    struct margins *known = &view->run_cache->rows[identity % CACHED_ROWS];
    if (known->is_filled && known->identity == identity)
        return known;
    struct cost *by_run = row_costs_by_run(view, row);
    *known = (struct margins){true, identity, margin_of(view, by_run, false),
                              margin_of(view, by_run, true)};
    free(by_run);
    return known;
}

static bool is_within_sampling_error(const struct view *view, int64_t old, int64_t new)
{
    return sampling_p_value(view_metric(view), &view->options.scaling, old, new) >=
           SAMPLING_SIGNIFICANCE;
}

struct change row_change(const struct view *view, const struct row *row, bool of_self)
{
    int64_t old = of_self ? row->cost[SIDE_OLD].self : row->cost[SIDE_OLD].total;
    int64_t new = of_self ? row->cost[SIDE_NEW].self : row->cost[SIDE_NEW].total;
    if (!view->profile->averaging)
        return (struct change){sampling_is_known(view_metric(view)),
                               is_within_sampling_error(view, old, new)};
    if (!has_runs(view, row))
        return (struct change){0};
    const struct margins *margins = margins_of(view, row);
    amount delta = view_delta(view, old, new),
           margin = of_self ? margins->of_self : margins->of_total;
    return (struct change){true, fabsl(delta) <= margin, true, delta - margin, delta + margin};
}

bool node_change_is_noise(const struct view *view, node_id node)
{
    int64_t old = profile_self(view->profile, view->options.metric, SIDE_OLD)[node];
    int64_t new = profile_self(view->profile, view->options.metric, SIDE_NEW)[node];
    if (!view->profile->averaging)
        return is_within_sampling_error(view, old, new);
    struct cost *by_run = xcalloc(view->profile->recording->runs.count, sizeof *by_run);
    run_costs_add_self(costs_of(view), node, by_run);
    double margin = margin_of(view, by_run, true);
    free(by_run);
    return fabsl(view_delta(view, old, new)) <= margin;
}
