#include "model/compare/averaging.h"

#include "model/filter/pattern.h"
#include "model/filter/search.h"
#include "model/scope.h"

enum { FINEST_SCALE = 1000000 };

/* What one run has of one metric. */
struct run_sum {
    amount total, magnitude;
    amount basis; /* the cost that --normalize makes equal in all runs */
};

/* Statistics of a metric's values, from which the weight of one sample is guessed. */
struct value_stats {
    uint64_t divisor, least, count; /* of those that are not 0 */
};

struct averager {
    struct profile *whole; /* with all threads */
    struct averaging *averaging;
    struct run_sum *sums;      /* by run, then by metric */
    struct value_stats *stats; /* by metric */
};

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void note_value(struct value_stats *stats, uint64_t value)
{
    if (!value)
        return;
    stats->divisor = stats->divisor == 1 ? 1 : common_divisor(value, stats->divisor);
    stats->least = stats->count++ ? MIN(stats->least, value) : value;
}

/* The tools that collapse stacks may multiply samples by a period. Among many stacks some have just
 * one sample, so the period is both the least value and the common divisor. */
static uint64_t guess_sample_weight(struct value_stats stats)
{
    enum { MANY = 30 };
    return stats.count >= MANY && stats.least == stats.divisor ? stats.divisor : 1;
}

static bool assign_sides(struct averager *averager, bool skips_empty_runs, struct error *error)
{
    const struct recording *recording = averager->whole->recording;
    struct averaging *averaging = averager->averaging;
    for (size_t i = 0; i < recording->runs.count; i++) {
        const struct run *run = &recording->runs.items[i];
        enum side side = recording_side_of(recording, run->labels);
        bool takes_part =
            !skips_empty_runs || scope_takes_run(averager->whole->scope, recording, run, side);
        averaging->sides[i] = takes_part ? side : SIDE_COUNT;
        averaging->counts[side] += takes_part;
    }
    return (averaging->counts[SIDE_NEW] && averaging->counts[SIDE_OLD] &&
            averaging->counts[SIDE_NEW] + averaging->counts[SIDE_OLD] > SIDE_COUNT) ||
           error_set(
               error,
               "the label filters leave too few runs to compare: name the files directly instead");
}

/* The anchor's functions, or for a total the idle ones, which it leaves out. */
static struct search *find_basis(const struct profile *profile, const struct normalize *normalize,
                                 struct error *error)
{
    const struct symbols *symbols = profile->symbols;
    if (normalize->mode == NORMALIZE_ANCHOR) {
        bool *anchors = pattern_match(normalize->anchor, symbols, MATCH_FUNCTIONS, NULL, error);
        return anchors ? search_new(profile, anchors) : NULL;
    }
    bool *idle = xmalloc(symbols->functions.count, sizeof *idle);
    for (function_id id = 0; id < symbols->functions.count; id++)
        idle[id] = symbols->functions.items[id].flags & FUNCTION_IDLE;
    return search_new(profile, idle);
}

static void sum_runs(struct averager *averager, const struct search *search, bool is_anchor,
                     enum side side)
{
    const struct profile *profile = averager->whole;
    for (struct sample_cursor at = scope_samples(profile->scope, profile->recording, side);
         cursor_next_sample(&at);) {
        node_id node = profile->placement.cost_to[at.sample];
        struct run_sum *sum = &averager->sums[(at.next_run - 1) * profile->metrics.count];
        for (metric_id metric = 0; metric < profile->metrics.count; metric++, sum++) {
            int64_t value = cursor_value(&at, metric);
            bool is_found = profile_metric(profile, metric)->per_node
                                ? search->functions[node_function(profile, node)]
                                : search->marks[node] & MARK_AT_OR_ABOVE;
            sum->total += value;
            sum->magnitude += magnitude(value);
            sum->basis += is_found == is_anchor ? value : 0;
            note_value(&averager->stats[metric], magnitude(value));
        }
    }
}

/* The tree of a call graph is an estimate, so its anchor is measured in the exact table. */
static void sum_anchors_in_graphs(struct averager *averager, const bool *anchors)
{
    const struct profile *profile = averager->whole;
    for (size_t i = 0; i < profile->recording->runs.count * profile->metrics.count; i++) {
        const struct graph *graph =
            profile->recording->runs.items[i / profile->metrics.count].graph;
        averager->sums[i].basis = 0;
        for (function_id id = 0; graph && id < profile->symbols->functions.count; id++)
            if (anchors[id])
                averager->sums[i].basis += graph_pair_value(
                    graph,
                    (struct graph_pair){NO_FRAME, profile->symbols->functions.items[id].frame},
                    (metric_id)(i % profile->metrics.count));
    }
}

/* Weights of unknown unit may be samples, unless all runs of a side have just the same total. */
static void find_quanta(const struct averager *averager, metric_id id)
{
    const struct profile *profile = averager->whole;
    const struct metric *metric = profile_metric(profile, id);
    const struct run_sum *first[SIDE_COUNT + 1] = {0};
    bool varies = false;
    for (size_t run = 0; run < profile->recording->runs.count; run++) {
        enum side side = averager->averaging->sides[run];
        const struct run_sum *sum = &averager->sums[run * profile->metrics.count + id];
        first[side] = first[side] ? first[side] : sum;
        varies |= side != SIDE_COUNT && sum->total != first[side]->total;
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        amount stored = metric->sample_count[side]
                            ? (amount)metric->grand_total[side] / metric->sample_count[side]
                        : metric->unit_unknown && varies ? guess_sample_weight(averager->stats[id])
                                                         : 0;
        averager->averaging->quanta[(size_t)id * SIDE_COUNT + side] =
            (double)(stored / metric->scale);
    }
}

/* Gives each run its share of the mean. Returns the most that a side's magnitudes then sum to. */
static amount weigh_runs(const struct averager *averager, metric_id metric, bool scales)
{
    const struct recording *recording = averager->whole->recording;
    struct averaging *averaging = averager->averaging;
    size_t stride = recording->metrics.count;
    amount means[SIDE_COUNT] = {0}, magnitudes[SIDE_COUNT] = {0};
    for (size_t run = 0; run < recording->runs.count; run++) {
        enum side side = averaging->sides[run];
        if (side == SIDE_COUNT)
            continue;
        amount basis = averager->sums[run * stride + metric].basis;
        means[side] += basis / averaging->counts[side];
        if (scales && basis <= 0)
            averaging->unscaled[metric] = run_name(recording, &recording->runs.items[run]);
    }
    for (size_t run = 0; run < recording->runs.count; run++) {
        enum side side = averaging->sides[run];
        if (side == SIDE_COUNT)
            continue;
        const struct run_sum *sum = &averager->sums[run * stride + metric];
        amount *weight = &averaging->weights[run * stride + metric];
        *weight = (scales && !averaging->unscaled[metric] ? means[side] / sum->basis : 1) /
                  averaging->counts[side];
        magnitudes[side] += *weight * sum->magnitude;
    }
    return MAX(magnitudes[SIDE_NEW], magnitudes[SIDE_OLD]);
}

/* A multiple of both numbers of runs keeps plain means exact. Scaled ones get what digits fit. */
static int64_t choose_scale(const struct averaging *averaging, amount magnitude, int64_t scale,
                            bool scales)
{
    size_t new = averaging->counts[SIDE_NEW], old = averaging->counts[SIDE_OLD];
    amount room = (amount)(INT64_MAX / 2) / MAX(magnitude, (amount)scale);
    int64_t factor = (int64_t)(new / common_divisor(new, old) * old);
    if (factor > room)
        return 1;
    for (int64_t digits = 1; scales && digits < FINEST_SCALE && factor * 10 <= room; digits *= 10)
        factor *= 10;
    return factor;
}

static void add_means(struct profile *profile, enum side side)
{
    for (metric_id metric = 0; metric < profile->metrics.count; metric++) {
        int64_t *self = profile_self(profile, metric, side), sum = 0;
        memset(self, 0, profile->stacks.count * sizeof *self);
        for (struct sample_cursor at = scope_samples(profile->scope, profile->recording, side);
             cursor_next_sample(&at);) {
            int64_t value =
                profile_weigh(profile, at.next_run - 1, metric, cursor_value(&at, metric));
            self[profile->placement.cost_to[at.sample]] += value;
            sum += value;
        }
        profile->metrics.items[metric].grand_total[side] = sum;
    }
}

static bool apply_means(struct profile *profile, struct averaging *averaging, struct error *error)
{
    profile->averaging = averaging;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        add_means(profile, side);
    if (!profile->graph)
        return true;
    graph_release(profile->graph);
    profile->graph = graph_new();
    for (size_t run = 0; run < profile->recording->runs.count; run++) {
        if (averaging->sides[run] == SIDE_COUNT)
            continue;
        struct graph_mapping mapping = {.side = averaging->sides[run],
                                        .weights =
                                            &averaging->weights[run * profile->metrics.count]};
        metric_id overflowed =
            graph_add_table(profile->graph, profile->recording->runs.items[run].graph, mapping);
        if (overflowed != NO_METRIC)
            return metric_fail_overflow(profile_metric(profile, overflowed), error);
    }
    return true;
}

static bool find_weights(struct averager *averager, const struct normalize *normalize,
                         struct error *error)
{
    struct profile *whole = averager->whole;
    struct search *search = find_basis(whole, normalize, error);
    if (!search)
        return false;
    bool is_anchor = normalize->mode == NORMALIZE_ANCHOR,
         scales = is_anchor || normalize->mode == NORMALIZE_TOTAL;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        sum_runs(averager, search, is_anchor, side);
    if (is_anchor && whole->graph)
        sum_anchors_in_graphs(averager, search->functions);
    search_free(search);
    for (metric_id id = 0; id < whole->metrics.count; id++) {
        find_quanta(averager, id);
        struct metric *metric = &whole->metrics.items[id];
        int64_t factor = choose_scale(averager->averaging, weigh_runs(averager, id, scales),
                                      metric->scale, scales);
        metric->scale *= factor;
        for (size_t run = 0; run < whole->recording->runs.count; run++)
            averager->averaging->weights[run * whole->metrics.count + id] *= factor;
    }
    return true;
}

bool profile_average_runs(struct profile *selected, const struct normalize *normalize,
                          bool skips_empty_runs, struct error *error)
{
    size_t runs = selected->recording->runs.count, metrics = selected->metrics.count;
    struct profile *whole = selected->all_threads ? selected->all_threads : selected;
    struct averaging *averaging = whole->averaging = xmalloc(1, sizeof *averaging);
    *averaging = (struct averaging){
        .sides = xcalloc(runs, sizeof(enum side)),
        .weights = xcalloc(runs * metrics, sizeof(amount)),
        .quanta = xcalloc(metrics * SIDE_COUNT, sizeof(double)),
        .unscaled = xcalloc(metrics, sizeof(char *)),
    };
    struct averager averager = {whole, averaging, xcalloc(runs * metrics, sizeof(struct run_sum)),
                                xcalloc(metrics, sizeof(struct value_stats))};
    bool averaged = assign_sides(&averager, skips_empty_runs, error) &&
                    find_weights(&averager, normalize, error) &&
                    apply_means(whole, averaging, error);
    free(averager.sums);
    free(averager.stats);
    if (!averaged || whole == selected)
        return averaged;
    averaged = apply_means(selected, averaging, error);
    metrics_free(&selected->metrics);
    selected->metrics = metrics_copy(&whole->metrics);
    return averaged;
}
