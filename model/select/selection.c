#include "model/select/selection.h"

#include "model/base/parallel.h"
#include "model/select/grouping.h"
#include "model/select/resolve.h"

struct summing {
    struct profile *profile;
    size_t part_count;
};

/* Each thread takes whole columns, so none writes where another does. */
static void add_columns(void *context, size_t part)
{
    const struct summing *summing = context;
    struct profile *profile = summing->profile;
    for (size_t i = part; i < profile->metrics.count * profile->side_count;
         i += summing->part_count) {
        metric_id metric = (metric_id)(i / profile->side_count);
        enum side side = (enum side)(i % profile->side_count);
        profile->metrics.items[metric].grand_total[side] = scope_add_values(
            profile->scope, profile->recording, side, metric, profile->placement.cost_to,
            !profile_is_diff(profile), profile_self(profile, metric, side));
    }
}

static void add_samples(struct profile *profile)
{
    size_t columns = profile->metrics.count * profile->side_count;
    size_t parts = samples_part_count(&profile->recording->samples);
    struct summing summing = {profile, MAX(MIN(parts, columns), 1)};
    parallel_run(summing.part_count, add_columns, &summing);
}

/* The selected samples are taken to weigh what the average sample of their side does. */
static void count_samples(struct profile *profile, enum side side)
{
    const struct recording *recording = profile->recording;
    enum side source = recording->has_old_side ? side : SIDE_NEW;
    for (metric_id id = 0; id < profile->metrics.count; id++) {
        const struct metric *all = &recording->metrics.items[id];
        struct metric *metric = &profile->metrics.items[id];
        metric->sample_count[side] = metric_samples_in(all, source, metric->grand_total[side]);
    }
}

static void find_untimed_cost(struct profile *profile, enum side side)
{
    const struct samples *samples = &profile->recording->samples;
    for (sample_id sample = 0; sample < samples->count; sample++) {
        if (sample_time(samples, sample) != NO_TIME ||
            !profile->scope->admits[side][samples->labels[sample]])
            continue;
        for (metric_id metric = 0; metric < profile->metrics.count; metric++)
            profile->metrics.items[metric].lost_untimed |=
                samples->values.items[metric][sample] != 0;
    }
}

/* The notes of a sample without a stack must not pass for those of the whole. */
static node_id node_of_owner(const void *places, uint32_t owner)
{
    if (owner == WHOLE_RECORDING)
        return ROOT_NODE;
    node_id node = ((const node_id *)places)[owner - 1];
    return node == ROOT_NODE || node == NO_NODE ? NO_OWNER : node;
}

/* Exact only if every run that takes part is a call graph. */
static bool add_graphs(struct profile *profile, struct error *error)
{
    const struct recording *recording = profile->recording;
    for (size_t i = 0; i < recording->runs.count; i++) {
        const struct run *run = &recording->runs.items[i];
        if (!run->graph && (profile->scope->admits[SIDE_NEW][run->labels] ||
                            profile->scope->admits[SIDE_OLD][run->labels]))
            return true;
    }
    for (size_t i = 0; i < recording->runs.count * profile->side_count; i++) {
        const struct run *run = &recording->runs.items[i / profile->side_count];
        enum side side = (enum side)(i % profile->side_count);
        if (!profile->scope->admits[side][run->labels])
            continue;
        if (recording->runs.count == 1 && profile->side_count == 1) {
            profile->graph = graph_share(run->graph);
            break;
        }
        profile->graph = profile->graph ? profile->graph : graph_new();
        metric_id overflowed =
            graph_add_table(profile->graph, run->graph, (struct graph_mapping){.side = side});
        if (overflowed != NO_METRIC)
            return metric_fail_overflow(profile_metric(profile, overflowed), error);
    }
    return true;
}

/* Takes over the scope. */
static struct profile *add_up(struct recording *recording, const struct selection *selection,
                              struct scope *scope, struct error *error)
{
    struct stacks stacks;
    node_id *places = grouping_place_samples(recording, selection, scope, &stacks, error);
    if (!places) {
        scope_free(scope);
        return NULL;
    }
    struct profile *profile = profile_new(recording, stacks, &recording->metrics,
                                          selection_side_count(selection, recording));
    profile->scope = scope;
    profile->placement = (struct placement){places, places};
    for (metric_id metric = 0; metric < profile->metrics.count; metric++)
        memset(profile->metrics.items[metric].grand_total, 0, sizeof(int64_t[SIDE_COUNT]));
    add_samples(profile);
    for (enum side side = 0; side < profile->side_count; side++) {
        count_samples(profile, side);
        if (selection->filters[side].time.is_set && recording->samples.has_untimed)
            find_untimed_cost(profile, side);
    }
    profile->details = details_moved(&recording->details, stacks.count, node_of_owner, places);
    if (add_graphs(profile, error))
        return profile;
    profile_release(profile);
    return NULL;
}

static struct profile *select_threads(struct recording *recording,
                                      const struct selection *selection, struct buffer *unmatched,
                                      struct error *error)
{
    struct scope *scope = selection_resolve(recording, selection, unmatched, error);
    if (scope && (!selection->thread ||
                  scope_keep_threads(scope, recording, selection->thread, unmatched, error)))
        return add_up(recording, selection, scope, error);
    scope_free(scope);
    return NULL;
}

struct profile *profile_select(struct recording *recording, const struct selection *selection,
                               struct buffer *unmatched, struct error *error)
{
    struct profile *profile = select_threads(recording, selection, unmatched, error);
    if (!profile || !selection->thread)
        return profile;
    struct selection all = *selection;
    all.thread = NULL;
    all.grouping = GROUP_BY_NOTHING;
    profile->all_threads = select_threads(recording, &all, NULL, error);
    if (!profile->all_threads) {
        profile_release(profile);
        return NULL;
    }
    metrics_free(&profile->metrics);
    profile->metrics = metrics_copy(&profile->all_threads->metrics);
    return profile;
}

struct profile *profile_of_all(struct recording *recording)
{
    return profile_select(recording, &(struct selection){0}, NULL, &(struct error){0});
}
