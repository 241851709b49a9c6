#include "model/compare/budget.h"

#include <math.h>

#include "model/compare/sampling.h"
#include "model/filter/pattern.h"
#include "model/totals.h"

/* One limit of a budget, with all that it was applied to. */
struct trial {
    struct verdict blank;
    struct verdicts verdicts;
};

static bool check_unit(const struct limit *limit, const struct metric *metric, struct error *error)
{
    enum unit unit = limit->quantity.unit;
    if (!limit->is_set || unit == UNIT_PERCENT || unit == metric->unit ||
        limit->quantity.value == 0)
        return true;
    struct buffer text = {0};
    quantity_describe(&text, limit->quantity);
    error_set(error, "the limit %s does not suit '%s', which is in %s: give it %s or %%",
              buffer_text(&text), metric->name, metric_unit_name(metric),
              metric->unit == UNIT_COUNT ? "no unit," : "a unit");
    buffer_free(&text);
    return false;
}

static bool check_meaning(const struct budget_check *check, const struct budget *budget,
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
    if (check->filtered->origin.estimate && !check->filtered->has_graph)
        return error_set(
            error,
            "a call graph's numbers are only estimates once it is filtered or mixed with stacks, "
            "and --check takes none");
    for (enum side side = 0; side < check->filtered->side_count; side++) {
        const char *name = !is_diff ? "the profile" : side == SIDE_OLD ? "OLD" : "NEW";
        if (!metric->grand_total[side])
            return error_set(error, "%s has no samples of '%s', so there is nothing to check", name,
                             metric->name);
        if (!totals_sum(check->filtered, id, side))
            return error_set(error, "the filters leave no '%s' in %s, so there is nothing to check",
                             metric->name, name);
    }
    return check_unit(&budget->max, metric, error) &&
           check_unit(&budget->max_increase, metric, error) &&
           check_unit(&budget->min_size, metric, error);
}

static amount resolve(const struct limit *limit, amount whole)
{
    return limit->quantity.unit == UNIT_PERCENT ? limit->quantity.value * fabsl(whole) / 100
                                                : limit->quantity.value;
}

/* Typed limits and scaled values are rounded, and a value equal to its limit must not exceed it. */
static bool is_above(amount value, amount limit, amount size)
{
    return value - limit > fabsl(size) * 1e-15L;
}

static bool is_large_enough(const struct verdict *verdict, const struct metric *metric)
{
    const amount values[SIDE_COUNT] = {[SIDE_NEW] = verdict->new, [SIDE_OLD] = verdict->old};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        amount whole = metric_amount(metric, metric->grand_total[side]) *
                       (side == SIDE_OLD ? verdict->scaling.factor : 1);
        if (values[side] != 0 && !is_above(resolve(&verdict->budget->min_size, whole),
                                           fabsl(values[side]), values[side]))
            return true;
    }
    return false;
}

static void add_verdict(struct trial *trial, const struct profile *profile, function_id function,
                        const int64_t stored[SIDE_COUNT])
{
    struct verdict verdict = trial->blank;
    const struct metric *metric = profile_metric(profile, verdict.metric);
    amount whole = metric_amount(metric, metric->grand_total[SIDE_NEW]);
    verdict.function = function;
    verdict.new = metric_amount(metric, stored[SIDE_NEW]);
    verdict.old = metric_amount(metric, stored[SIDE_OLD]) * verdict.scaling.factor;
    verdict.delta =
        scaling_delta(&verdict.scaling, stored[SIDE_OLD], stored[SIDE_NEW]) / (amount)metric->scale;
    verdict.share = verdict.new * 100 / fabsl(whole);

    bool exceeded =
        verdict.of_increase
            ? is_above(verdict.delta, resolve(verdict_limit(&verdict), verdict.old), verdict.new)
            : is_above(verdict.new, resolve(verdict_limit(&verdict), whole), verdict.new);
    verdict.outcome = exceeded ? OUTCOME_EXCEEDED : OUTCOME_WITHIN_LIMIT;
    if (verdict.of_increase && !is_large_enough(&verdict, metric))
        verdict.outcome = OUTCOME_TOO_SMALL;
    else
        trial->blank.judged++;
    if (verdict.of_increase)
        verdict.chance =
            sampling_chance(metric, &verdict.scaling, stored[SIDE_OLD], stored[SIDE_NEW]);
    array_push(&trial->verdicts.list, verdict);
}

static bool try_functions(struct trial *trial, const struct profile *profile, struct error *error)
{
    const struct budget *budget = trial->blank.budget;
    bool *matches = NULL;
    if (budget->scope == BUDGET_MATCHING &&
        !(matches = pattern_match(budget->pattern, profile->symbols, MATCH_FUNCTIONS, NULL, error)))
        return false;
    bool *present = totals_functions_present(profile, trial->blank.metric);
    for (function_id function = 0; function < profile->symbols->functions.count; function++) {
        if (!present[function] || (matches && !matches[function]))
            continue;
        int64_t stored[SIDE_COUNT] = {0};
        for (enum side side = 0; side < profile->side_count; side++) {
            struct cost cost = totals_by_function(profile, trial->blank.metric, side)[function];
            stored[side] = budget->of_self ? cost.self : cost.total;
        }
        add_verdict(trial, profile, function, stored);
    }
    free(present);
    free(matches);
    return trial->verdicts.list.count ||
           error_set(error, "the budget for '%s' matches no function", budget->pattern);
}

static bool hold_trial(const struct budget_check *check, struct trial *trial, struct error *error)
{
    struct verdict *blank = &trial->blank;
    const struct budget *budget = blank->budget;
    blank->metric = budget->metric ? profile_choose_metric(check->filtered, budget->metric, error)
                                   : check->metric;
    blank->scaling.factor = 1;
    if (blank->metric == NO_METRIC || !check_meaning(check, budget, blank->metric, error) ||
        (blank->of_increase &&
         !scaling_for(check->loaded, blank->metric, check->normalize, &blank->scaling, error)))
        return false;
    if (budget->scope != BUDGET_PROFILE)
        return try_functions(trial, check->filtered, error);
    int64_t stored[SIDE_COUNT] = {0};
    for (enum side side = 0; side < check->filtered->side_count; side++)
        stored[side] = totals_sum(check->filtered, blank->metric, side);
    add_verdict(trial, check->filtered, NO_FUNCTION, stored);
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

/* The more functions are judged, the surer one of them looks worse by chance: Bonferroni's rule. */
static void conclude(struct trial *trial, size_t increases_judged, struct verdicts *verdicts)
{
    struct verdict *list = trial->verdicts.list.items;
    size_t count = trial->verdicts.list.count;
    for (size_t i = 0; i < count; i++) {
        list[i].judged = trial->blank.judged;
        if (list[i].outcome == OUTCOME_EXCEEDED &&
            list[i].chance * (double)increases_judged >= SAMPLING_SIGNIFICANCE)
            list[i].outcome = OUTCOME_WITHIN_ERROR;
    }
    qsort(list, count, sizeof *list, worst_first);
    for (size_t i = 0; i < count && (i == 0 || list[i].outcome == OUTCOME_EXCEEDED); i++)
        array_push(&verdicts->list, list[i]);
}

bool budgets_judge(const struct budget_check *check, struct verdicts *verdicts, struct error *error)
{
    struct trial *trials = xcalloc(check->budget_count, 2 * sizeof *trials);
    size_t trial_count = 0, increases_judged = 0;
    bool judged = true;
    for (size_t i = 0; i < 2 * check->budget_count && judged; i++) {
        struct verdict blank = {.budget = &check->budgets[i / 2], .of_increase = i % 2};
        if (!verdict_limit(&blank)->is_set)
            continue;
        struct trial *trial = &trials[trial_count++];
        trial->blank = blank;
        judged = hold_trial(check, trial, error);
        increases_judged += blank.of_increase ? trial->blank.judged : 0;
    }
    for (size_t i = 0; i < trial_count; i++) {
        if (judged)
            conclude(&trials[i], increases_judged, verdicts);
        array_free(&trials[i].verdicts.list);
    }
    free(trials);
    return judged;
}

node_id verdict_culprit(const struct verdict *verdict, struct profile *filtered)
{
    if (filtered->origin.estimate)
        return NO_NODE;
    bool of_any = verdict->budget->scope == BUDGET_PROFILE;
    bool by_self =
        of_any || verdict->budget->of_self || profile_metric(filtered, verdict->metric)->per_node;
    const int64_t *values[SIDE_COUNT] = {NULL};
    for (enum side side = 0; side <= (verdict->of_increase ? SIDE_OLD : SIDE_NEW); side++)
        values[side] = by_self ? profile_column(filtered, verdict->metric, side)->self
                               : totals_by_node(filtered, verdict->metric, side);

    struct node_range nodes = of_any ? (struct node_range){NULL, filtered->node_count}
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
