/* Rows are functions. */
#include "model/totals.h"
#include "model/view/method.h"

static struct cost measure(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side)
{
    return totals_by_function(view->profile, metric, side)[source->index];
}

static void measure_runs(const struct view *view, const struct row_source *source,
                         const struct run_costs *costs, struct cost *by_run)
{
    (void)view;
    run_costs_add_function(costs, source->index, by_run);
}

static void list(const struct view *view, const struct row *row, struct listing *listing)
{
    (void)row;
    const struct symbols *symbols = view->profile->symbols;
    bool *present = totals_functions_present(view->profile, view->options.metric);
    for (function_id id = 0; id < symbols->functions.count; id++)
        if (present[id])
            array_push(&listing->sources,
                       (struct row_source){symbols->functions.items[id].frame, id, NULL});
    free(present);
}

const struct view_method method_flat = {
    .is_list = true,
    .reads_graph = true,
    .list = list,
    .measure = measure,
    .measure_runs = measure_runs,
    .leads_to = source_is_found,
};
