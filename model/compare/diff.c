#include "model/compare/diff.h"

#include "model/builder/graft.h"
#include "model/compare/common_metrics.h"
#include "model/identity/identity.h"

struct comparison {
    struct recording *const *runs;
    size_t count, old_count;
    const char *named;
    struct builder *builder;
    metric_id **metrics; /* by run, then by its metric: that of the builder, or NO_METRIC */
};

/* Metrics and functions take their names from the first run of NEW. */
static const struct metrics *leading_metrics(const struct comparison *comparison)
{
    return &comparison->runs[comparison->old_count]->metrics;
}

static metric_id counterpart_in(const struct comparison *comparison, size_t run, metric_id metric)
{
    return run == comparison->old_count
               ? metric
               : metric_counterpart(leading_metrics(comparison), metric,
                                    &comparison->runs[run]->metrics, comparison->named);
}

static void add_common_metrics(const struct comparison *comparison)
{
    const struct metrics *leading = leading_metrics(comparison);
    for (metric_id metric = 0; metric < leading->count; metric++) {
        bool is_common = true;
        for (size_t run = 0; run < comparison->count; run++)
            is_common &= counterpart_in(comparison, run, metric) != NO_METRIC;
        if (!is_common)
            continue;
        struct metric_spec spec = metric_spec_of(&leading->items[metric]);
        metric_id id = builder_metric(comparison->builder, &spec);
        for (size_t run = 0; run < comparison->count; run++)
            comparison->metrics[run][counterpart_in(comparison, run, metric)] = id;
    }
}

static bool choose_default(const struct comparison *comparison, struct error *error)
{
    const struct recording *leader = comparison->runs[comparison->old_count];
    bool is_pair = comparison->count == SIDE_COUNT;
    metric_id chosen = NO_METRIC;
    for (size_t run = 0; run < comparison->count; run++) {
        const struct recording *other = comparison->runs[run];
        if (run == comparison->old_count)
            continue;
        struct metrics_pair pair = {&leader->metrics, &other->metrics,
                                    is_pair ? "NEW" : run_name(leader, leader->runs.items),
                                    is_pair ? "OLD" : run_name(other, other->runs.items),
                                    comparison->named};
        metric_id common = metric_common_default(&pair, comparison->builder, error);
        if (common == NO_METRIC)
            return false;
        chosen = chosen == NO_METRIC ? comparison->metrics[comparison->old_count][common] : chosen;
    }
    builder_set_default_metric(comparison->builder, chosen == NO_METRIC ? 0 : chosen);
    return chosen != NO_METRIC || error_set(error, "no metric is common to all the runs");
}

static void add_runs(const struct comparison *comparison)
{
    struct identity_rules rules = {IDENTITY_ALL_PARTS, .is_one_program = true};
    bool all_have_module_level = true;
    for (size_t run = 0; run < comparison->count; run++) {
        /* An empty run has no parts, but that says nothing of its format. */
        if (!recording_is_empty(comparison->runs[run]))
            rules.parts &= identity_parts(comparison->runs[run]->symbols);
        all_have_module_level &= recording_has_module_level(comparison->runs[run]);
    }
    struct identities *identities = identities_new(comparison->builder, rules);
    for (size_t i = 0; i < comparison->count; i++) {
        size_t run = (comparison->old_count + i) % comparison->count;
        frame_id *frames = identities_add(identities, comparison->runs[run]);
        graft_run(comparison->builder,
                  &(struct graft){comparison->runs[run], frames, comparison->metrics[run],
                                  run < comparison->old_count ? SIDE_OLD : SIDE_NEW,
                                  .skip_module_level =
                                      !all_have_module_level &&
                                      recording_has_module_level(comparison->runs[run])});
        free(frames);
    }
    identities_free(identities);
}

struct recording *diff_runs(struct recording *const *runs, size_t count, size_t old_count,
                            const char *metric, struct error *error)
{
    struct comparison comparison = {runs,
                                    count,
                                    old_count,
                                    metric,
                                    builder_new(NULL, NULL),
                                    xmalloc(count, sizeof(metric_id *))};
    for (size_t run = 0; run < count; run++) {
        comparison.metrics[run] = xmalloc(runs[run]->metrics.count, sizeof(metric_id));
        for (metric_id id = 0; id < runs[run]->metrics.count; id++)
            comparison.metrics[run][id] = NO_METRIC;
    }
    add_common_metrics(&comparison);
    struct recording *diff = NULL;
    if (choose_default(&comparison, error)) {
        add_runs(&comparison);
        diff = builder_finish(comparison.builder, error);
    } else {
        builder_free(comparison.builder);
    }
    for (size_t run = 0; run < count; run++)
        free(comparison.metrics[run]);
    free(comparison.metrics);
    return diff;
}
