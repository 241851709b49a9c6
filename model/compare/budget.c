#include "model/compare/budget.h"

#include <math.h>

#include "model/base/number.h"
#include "model/compare/moved_cost.h"
#include "model/compare/run_costs.h"
#include "model/compare/sampling.h"
#include "model/filter/pattern.h"
#include "model/totals.h"

/* With fewer, the factor is so unsure that it would excuse almost any increase. */
enum { LEAST_ANCHOR_SAMPLES = 30 };

/* One limit of a budget, and its verdict on each function. */
struct judging {
    struct verdict prototype; /* what those verdicts have in common */
    struct verdicts verdicts;
    struct run_costs *costs; /* NULL unless an increase is judged over several runs */
    struct cost *by_run;     /* for the verdict that is being made */
};

static bool check_unit(const struct limit *limit, const struct metric *metric, struct error *error)
{
    enum unit unit = limit->quantity.unit;
    if (!limit->is_set || unit == UNIT_PERCENT || unit == metric->unit ||
        limit->quantity.value == 0)
        return true;
    struct buffer text = {0};
    quantity_describe(&text, limit->quantity);
    error_set(error,
              "the limit %s does not suit '%s', whose unit is %s: write it %s, or as a percentage",
              buffer_text(&text), metric->name, metric_unit_name(metric),
              metric->unit == UNIT_COUNT ? "without a unit" : "with a unit");
    buffer_free(&text);
    return false;
}

static bool check_applicable(const struct budget_check *check, const struct budget *budget,
                             metric_id id, struct error *error)
{
    const struct metric *metric = profile_metric(check->filtered, id);
    bool is_diff = profile_is_diff(check->filtered);
    if (budget->max_increase.is_set && !is_diff)
        return error_set(error, "max-increase needs two profiles: --diff OLD NEW");
    if (budget->max_increase.is_set && budget->scope == BUDGET_PROFILE &&
        check->normalize->mode == NORMALIZE_TOTAL)
        return error_set(error, "--normalize total makes the totals equal, so a budget for their "
                                "increase could never fail");
    if (check->filtered->origin->estimate && !check->filtered->graph)
        return error_set(error, "budgets need exact numbers, but a call graph has only estimates "
                                "once it is filtered or mixed with stacks");
    for (enum side side = 0; side < check->filtered->side_count; side++) {
        const char *name = !is_diff ? "the profile" : side == SIDE_OLD ? "OLD" : "NEW";
        if (!totals_busy(profile_unfiltered(check->filtered), id, side))
            return error_set(error, "%s has no samples of '%s', so there is nothing to check", name,
                             metric->name);
        if (!totals_sum(check->filtered, id, side))
            return error_set(error, "the filters leave no '%s' in %s, so there is nothing to check",
                             metric->name, name);
    }
    return metric_check_times(metric, error) && check_unit(&budget->max, metric, error) &&
           check_unit(&budget->max_increase, metric, error) &&
           check_unit(&budget->min_size, metric, error);
}

static amount limit_amount(const struct limit *limit, amount whole)
{
    return limit->quantity.unit == UNIT_PERCENT ? limit->quantity.value * fabsl(whole) / 100
                                                : limit->quantity.value;
}

/* Typed limits and scaled values are rounded, and a value equal to its limit must not exceed it. */
static bool is_above(amount value, amount limit, amount size)
{
    return value - limit > fabsl(size) * 1e-15L;
}

static bool is_large_enough(const struct verdict *verdict)
{
    const amount values[SIDE_COUNT] = {[SIDE_NEW] = verdict->new, [SIDE_OLD] = verdict->old};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (values[side] != 0 &&
            !is_above(limit_amount(&verdict->budget->min_size, verdict->whole[side]),
                      fabsl(values[side]), values[side]))
            return true;
    return false;
}

/* A verdict that has its numbers and outcome, but has not yet been tested against noise. */
static struct verdict compare_to_limit(const struct judging *judging, const struct profile *profile,
                                       const int64_t stored[SIDE_COUNT])
{
    struct verdict verdict = judging->prototype;
    const struct metric *metric = profile_metric(profile, verdict.metric);
    amount whole = verdict.whole[SIDE_NEW];
    verdict.new = metric_amount(metric, stored[SIDE_NEW]);
    verdict.old = metric_amount(metric, stored[SIDE_OLD]) * verdict.scaling.factor;
    verdict.delta =
        scaling_delta(&verdict.scaling, stored[SIDE_OLD], stored[SIDE_NEW]) / (amount)metric->scale;
    verdict.share = verdict.new * 100 / fabsl(whole);

    bool exceeded =
        verdict.of_increase
            ? is_above(verdict.delta, limit_amount(verdict_limit(&verdict), verdict.old),
                       verdict.new)
            : is_above(verdict.new, limit_amount(verdict_limit(&verdict), whole), verdict.new);
    verdict.outcome = exceeded ? OUTCOME_EXCEEDED : OUTCOME_WITHIN_LIMIT;
    if (verdict.of_increase && !is_large_enough(&verdict))
        verdict.outcome = OUTCOME_TOO_SMALL;
    return verdict;
}

/* With several runs, the caller has filled in `by_run`, unless the cost is below min-size. */
static struct verdict *add_verdict(struct judging *judging, const struct profile *profile,
                                   const int64_t stored[SIDE_COUNT])
{
    struct verdict verdict = compare_to_limit(judging, profile, stored);
    judging->prototype.judged += verdict.outcome != OUTCOME_TOO_SMALL;
    if (judging->costs && verdict.outcome != OUTCOME_TOO_SMALL) {
        verdict.runs = run_costs_compare(judging->costs, judging->by_run, verdict.budget->of_self,
                                         verdict.scaling.factor);
        verdict.p_value = welch_p_value(&verdict.runs, (double)verdict.delta);
        verdict.is_significant_alone = verdict.p_value < SAMPLING_SIGNIFICANCE / 2;
    } else if (verdict.of_increase && !judging->costs) {
        verdict.p_value = sampling_p_value(profile_metric(profile, verdict.metric),
                                           &verdict.scaling, stored[SIDE_OLD], stored[SIDE_NEW]);
        verdict.is_significant_alone = verdict.p_value < SAMPLING_SIGNIFICANCE;
    }
    if (judging->costs)
        memset(judging->by_run, 0, profile->recording->runs.count * sizeof *judging->by_run);
    array_push(&judging->verdicts.list, verdict);
    return &array_last(&judging->verdicts.list);
}

static void add_runs_of_function(const struct judging *judging, const struct profile *profile,
                                 function_id function, const struct moved_cost *moved)
{
    const struct averaging *averaging = profile->averaging;
    run_costs_add_function(judging->costs, function, judging->by_run);
    for (size_t i = 0; i < moved->nodes.count; i++)
        run_costs_add_self(judging->costs, moved->nodes.items[i], judging->by_run);
    for (size_t run = 0; run < profile->recording->runs.count; run++) {
        struct cost *cost = &judging->by_run[run];
        if (profile->graph && averaging->sides[run] == SIDE_OLD)
            cost->self += moved->old_self / (int64_t)averaging->counts[SIDE_OLD];
        cost->total = function == NO_FUNCTION ? cost->self : cost->total;
    }
}

/* A stray sample, such as one in the kernel, also looks like a callee that has vanished. A small
 * share that is more than noise still counts if it brings the function within its limit. */
static bool is_negligible(const struct judging *judging, const struct profile *profile,
                          const int64_t stored[SIDE_COUNT], int64_t moved)
{
    const struct metric *metric = profile_metric(profile, judging->prototype.metric);
    if (sampling_is_known(metric) && sampling_count(metric, SIDE_OLD, moved) <=
                                         sqrt(sampling_count(metric, SIDE_NEW, stored[SIDE_NEW])))
        return true;
    const int64_t with_moved[SIDE_COUNT] = {
        [SIDE_NEW] = stored[SIDE_NEW], [SIDE_OLD] = saturating_sum(stored[SIDE_OLD], moved)};
    return (amount)moved * judging->prototype.scaling.factor < (amount)stored[SIDE_NEW] / 100 &&
           compare_to_limit(judging, profile, with_moved).outcome == OUTCOME_EXCEEDED;
}

static const struct verdict *judge_function(struct judging *judging, const struct profile *profile,
                                            function_id function)
{
    bool of_self = judging->prototype.budget->of_self;
    int64_t stored[SIDE_COUNT] = {0};
    for (enum side side = 0; side < profile->side_count; side++) {
        struct cost cost = totals_by_function(profile, judging->prototype.metric, side)[function];
        stored[side] = of_self ? cost.self : cost.total;
    }
    enum outcome outcome = compare_to_limit(judging, profile, stored).outcome;
    struct moved_cost moved = {0};
    if (outcome == OUTCOME_EXCEEDED && of_self && judging->prototype.of_increase)
        moved = moved_cost_find(profile, judging->prototype.metric, function);
    if (moved.old_self && is_negligible(judging, profile, stored, moved.old_self)) {
        array_free(&moved.nodes);
        moved = (struct moved_cost){0};
    }
    stored[SIDE_OLD] = saturating_sum(stored[SIDE_OLD], moved.old_self);
    if (judging->costs && outcome != OUTCOME_TOO_SMALL)
        add_runs_of_function(judging, profile, function, &moved);
    array_free(&moved.nodes);
    struct verdict *verdict = add_verdict(judging, profile, stored);
    verdict->function = function;
    verdict->moved = metric_amount(profile_metric(profile, verdict->metric), moved.old_self) *
                     verdict->scaling.factor;
    verdict->moved_from = moved.largest;
    verdict->is_bound =
        !of_self && profile->graph && !profile_metric(profile, verdict->metric)->per_node &&
        graph_is_bound(
            profile->graph,
            (struct graph_pair){NO_FRAME, profile->symbols->functions.items[function].frame});
    return verdict;
}

/* Judges their sum, so that a regression cannot hide in many small functions. */
static void judge_small_functions(struct judging *judging, const struct profile *profile,
                                  const bool *functions, size_t count)
{
    int64_t stored[SIDE_COUNT] = {0};
    for (enum side side = 0; side < profile->side_count; side++)
        stored[side] = totals_of_functions(profile, functions, judging->prototype.metric, side,
                                           judging->prototype.budget->of_self);
    if (judging->costs)
        run_costs_add_functions(judging->costs, functions, judging->by_run);
    add_verdict(judging, profile, stored)->small_count = count;
}

/* `functions` says which to judge, and is left with those that were too small. */
static bool judge_each(struct judging *judging, const struct profile *profile, bool *functions,
                       struct error *error)
{
    size_t small_count = 0;
    for (function_id function = 0; function < profile->symbols->functions.count; function++) {
        if (!functions[function])
            continue;
        const struct verdict *verdict = judge_function(judging, profile, function);
        functions[function] =
            verdict->outcome == OUTCOME_TOO_SMALL && (verdict->old != 0 || verdict->new != 0);
        small_count += functions[function];
        if (verdict->is_bound && verdict->of_increase && verdict->outcome != OUTCOME_TOO_SMALL)
            return error_set(error,
                             "'%.*s' is in a cycle of calls, so its total is only an upper "
                             "bound and its increase is unknown: give the budget 'measure: self'",
                             SPAN_ARG(function_name(profile->symbols, function)));
    }
    if (small_count > 1)
        judge_small_functions(judging, profile, functions, small_count);
    return true;
}

static bool judge_functions(struct judging *judging, const struct profile *profile,
                            struct error *error)
{
    const struct budget *budget = judging->prototype.budget;
    bool *matches = NULL;
    if (budget->scope == BUDGET_MATCHING &&
        !(matches = pattern_match(budget->pattern, profile->symbols, MATCH_FUNCTIONS, NULL, error)))
        return false;
    bool *functions = totals_functions_present(profile, judging->prototype.metric);
    for (function_id function = 0; matches && function < profile->symbols->functions.count;
         function++)
        functions[function] &= matches[function];
    bool judged = judge_each(judging, profile, functions, error);
    free(functions);
    free(matches);
    return judged && (judging->verdicts.list.count ||
                      error_set(error, "the budget for '%s' matches no function", budget->pattern));
}

static bool find_scale(const struct budget_check *check, struct verdict *prototype,
                       struct error *error)
{
    prototype->scaling.factor = 1;
    if (prototype->of_increase && !scaling_for(check->filtered, prototype->metric, check->normalize,
                                               &prototype->scaling, error))
        return false;
    if (prototype->scaling.uncertainty > 2.0 / LEAST_ANCHOR_SAMPLES)
        return error_set(error,
                         "the anchor '%s' is too small to scale by: choose one with at least "
                         "%d samples on each side",
                         check->normalize->anchor, LEAST_ANCHOR_SAMPLES);
    const struct metric *metric =
        profile_metric(profile_unfiltered(check->filtered), prototype->metric);
    for (enum side side = 0; side < profile_unfiltered(check->filtered)->side_count; side++)
        prototype->whole[side] =
            metric_amount(
                metric, totals_busy(profile_unfiltered(check->filtered), prototype->metric, side)) *
            (side == SIDE_OLD ? prototype->scaling.factor : 1);
    return true;
}

static bool judge_budget(const struct budget_check *check, struct judging *judging,
                         struct error *error)
{
    struct verdict *prototype = &judging->prototype;
    const struct budget *budget = prototype->budget;
    prototype->metric = metrics_choose(&check->filtered->metrics,
                                       budget->metric ? budget->metric : check->metric, error);
    if (prototype->metric == NO_METRIC ||
        !check_applicable(check, budget, prototype->metric, error) ||
        !find_scale(check, prototype, error))
        return false;
    if (prototype->of_increase && check->filtered->averaging) {
        judging->costs = run_costs_new(check->filtered, prototype->metric);
        judging->by_run = xcalloc(check->filtered->recording->runs.count, sizeof *judging->by_run);
    }
    if (budget->scope != BUDGET_PROFILE)
        return judge_functions(judging, check->filtered, error);
    int64_t stored[SIDE_COUNT] = {0};
    for (enum side side = 0; side < check->filtered->side_count; side++)
        stored[side] = totals_sum(check->filtered, prototype->metric, side);
    if (judging->costs)
        run_costs_add_whole(judging->costs, judging->by_run);
    add_verdict(judging, check->filtered, stored);
    return true;
}

static amount severity(const struct verdict *verdict)
{
    if (!verdict->of_increase)
        return verdict->new;
    bool by_ratio = verdict->outcome == OUTCOME_WITHIN_LIMIT &&
                    verdict_limit(verdict)->quantity.unit == UNIT_PERCENT;
    return by_ratio && verdict->old != 0 ? verdict->delta / fabsl(verdict->old) : verdict->delta;
}

static int worst_first(const void *left, const void *right)
{
    const struct verdict *a = left, *b = right;
    if (a->outcome != b->outcome)
        return COMPARE(b->outcome, a->outcome);
    return severity(a) != severity(b) ? COMPARE(severity(b), severity(a))
                                      : COMPARE(a->function, b->function);
}

/* The Bonferroni correction: the more functions are judged, the likelier one looks worse by chance.
 * The level is never above that of the screen's "~", so a change with that mark never fails. */
static void test_against_noise(struct verdict *verdict, size_t tests, bool has_runs)
{
    double level = SAMPLING_SIGNIFICANCE / (double)MAX(tests, has_runs ? 2U : 1U);
    verdict->tests = tests;
    if (verdict->outcome == OUTCOME_EXCEEDED && verdict->p_value >= level)
        verdict->outcome = OUTCOME_WITHIN_ERROR;
    if (!has_runs || verdict->outcome == OUTCOME_TOO_SMALL || verdict->outcome == OUTCOME_EXCEEDED)
        return;
    amount limit = limit_amount(verdict_limit(verdict), verdict->old);
    verdict->detectable = fmaxl(welch_detectable(&verdict->runs, level), limit);
    verdict->detects_limit = verdict->detectable <= limit;
    verdict->runs_needed = limit > 0 ? welch_runs_needed(&verdict->runs, level, (double)limit) : 0;
}

static void select_verdicts(struct judging *judging, size_t increases_judged,
                            struct verdicts *verdicts)
{
    struct verdict *list = judging->verdicts.list.items, *noisiest = list, *largest = list;
    size_t count = judging->verdicts.list.count;
    for (size_t i = 0; i < count; i++) {
        list[i].judged = judging->prototype.judged;
        test_against_noise(&list[i], increases_judged, judging->costs != NULL);
    }
    qsort(list, count, sizeof *list, worst_first);
    for (size_t i = 0; i < count; i++) {
        noisiest = list[i].runs_needed > noisiest->runs_needed ? &list[i] : noisiest;
        largest = list[i].detectable != 0 && list[i].old > largest->old ? &list[i] : largest;
    }
    /* These two show the range of increases that a pass could have missed. */
    if (list->outcome != OUTCOME_EXCEEDED) {
        noisiest->distinction = "noisiest";
        largest->distinction = "largest";
    }
    list->distinction = "worst";
    for (size_t i = 0; i < count; i++)
        if (list[i].distinction || list[i].outcome == OUTCOME_EXCEEDED ||
            list[i].moved > fabsl(list[i].old) / 100 ||
            (list[i].outcome == OUTCOME_WITHIN_ERROR && list[i].is_significant_alone))
            array_push(&verdicts->list, list[i]);
}

bool budgets_judge(const struct budget_check *check, struct verdicts *verdicts, struct error *error)
{
    struct judging *judgings = xcalloc(check->budget_count, 2 * sizeof *judgings);
    size_t judging_count = 0, increases_judged = 0;
    bool judged = true;
    for (size_t i = 0; i < 2 * check->budget_count && judged; i++) {
        struct verdict prototype = {.budget = &check->budgets[i / 2], .of_increase = i % 2};
        if (!verdict_limit(&prototype)->is_set)
            continue;
        struct judging *judging = &judgings[judging_count++];
        judging->prototype = prototype;
        judged = judge_budget(check, judging, error);
        increases_judged += prototype.of_increase ? judging->prototype.judged : 0;
    }
    for (size_t i = 0; i < judging_count; i++) {
        if (judged)
            select_verdicts(&judgings[i], increases_judged, verdicts);
        array_free(&judgings[i].verdicts.list);
        run_costs_free(judgings[i].costs);
        free(judgings[i].by_run);
    }
    free(judgings);
    return judged;
}

node_id verdict_culprit(const struct verdict *verdict, const struct profile *filtered)
{
    if (filtered->origin->estimate || verdict->small_count)
        return NO_NODE;
    bool of_any = verdict->budget->scope == BUDGET_PROFILE;
    bool by_self =
        of_any || verdict->budget->of_self || profile_metric(filtered, verdict->metric)->per_node;
    const int64_t *values[SIDE_COUNT] = {NULL};
    for (enum side side = 0; side <= (verdict->of_increase ? SIDE_OLD : SIDE_NEW); side++)
        values[side] = by_self ? profile_self(filtered, verdict->metric, side)
                               : totals_by_node(filtered, verdict->metric, side);

    struct node_range nodes = of_any ? (struct node_range){NULL, filtered->stacks.count}
                                     : totals_function_nodes(filtered, verdict->function);
    node_id culprit = NO_NODE;
    amount most = 0;
    for (node_id i = 0; i < nodes.count; i++) {
        node_id node = nodes.items ? nodes.items[i] : i;
        amount growth =
            scaling_delta(&verdict->scaling, values[SIDE_OLD] ? values[SIDE_OLD][node] : 0,
                          values[SIDE_NEW][node]);
        if (growth > most && node != ROOT_NODE) {
            most = growth;
            culprit = node;
        }
    }
    return culprit;
}
