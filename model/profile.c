#include "model/profile.h"

#include "model/scope.h"
#include "model/totals.h"

struct profile *profile_new(struct recording *recording, struct stacks stacks,
                            const struct metrics *metrics, unsigned side_count)
{
    struct profile *profile = xmalloc(1, sizeof *profile);
    *profile = (struct profile){
        .recording = recording_share(recording),
        .symbols = recording->symbols,
        .origin = &recording->origin,
        .stacks = stacks,
        .metrics = metrics_copy(metrics),
        .side_count = side_count,
        .columns = xcalloc(metrics->count * SIDE_COUNT, sizeof *profile->columns),
        .totals = totals_new(metrics->count),
        .references = 1,
    };
    for (size_t i = 0; i < metrics->count * SIDE_COUNT; i++)
        if (i % SIDE_COUNT < side_count)
            profile->columns[i] = xcalloc(stacks.count, sizeof(int64_t));
    return profile;
}

struct profile *profile_share(struct profile *profile)
{
    profile->references++;
    return profile;
}

static void averaging_free(struct averaging *averaging)
{
    if (!averaging)
        return;
    free(averaging->sides);
    free(averaging->weights);
    free(averaging->quanta);
    free(averaging->unscaled);
    free(averaging);
}

static void profile_free(struct profile *profile)
{
    for (size_t i = 0; i < profile->metrics.count * SIDE_COUNT; i++)
        free(profile->columns[i]);
    free(profile->columns);
    totals_free(profile->totals);
    metrics_free(&profile->metrics);
    stacks_release(&profile->stacks);
    details_free(&profile->details);
    graph_release(profile->graph);
    if (profile->source)
        free(profile->placement.node_to);
    else if (!profile->all_threads)
        averaging_free(profile->averaging);
    if (profile->placement.cost_to != profile->recording->samples.stacks)
        free(profile->placement.cost_to);
    if (profile->own_symbols)
        symbols_free(profile->own_symbols);
    scope_free(profile->scope);
    recording_release(profile->recording);
    free(profile);
}

void profile_release(struct profile *profile)
{
    while (profile && !--profile->references) {
        struct profile *next = profile->source ? profile->source : profile->all_threads;
        profile_free(profile);
        profile = next;
    }
}

const struct profile *profile_unfiltered(const struct profile *profile)
{
    while (profile->source)
        profile = profile->source;
    return profile->all_threads ? profile->all_threads : profile;
}

bool profile_is_empty(const struct profile *profile)
{
    for (metric_id id = 0; id < profile->metrics.count; id++)
        for (enum side side = 0; side < profile->side_count; side++)
            if (profile_self(profile, id, side)[ROOT_NODE])
                return false;
    return profile->stacks.count == 1;
}
