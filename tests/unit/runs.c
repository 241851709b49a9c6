/* The statistics of several runs a side. */
#include <math.h>

#include "model/builder/builder.h"
#include "model/compare/averaging.h"
#include "model/compare/budget.h"
#include "model/compare/diff.h"
#include "model/compare/student.h"
#include "model/view/changes.h"
#include "model/view/values.h"
#include "tests/unit/support.h"

/* As every table of critical values has them, to three decimals. */
TEST(the_t_distribution_has_its_published_values)
{
    static const double table[][3] = {
        {1, 0.05, 6.314},    {1, 0.025, 12.706}, {1, 0.001, 318.309}, {2, 0.025, 4.303},
        {4, 0.005, 4.604},   {5, 0.1, 1.476},    {8, 0.025, 2.306},   {10, 0.01, 2.764},
        {18, 0.0005, 3.922}, {30, 0.025, 2.042}, {120, 0.05, 1.658},  {1e6, 0.025, 1.960},
    };
    for (size_t i = 0; i < ARRAY_LEN(table); i++) {
        double degrees = table[i][0], tail = table[i][1], t = table[i][2];
        ck_assert_double_eq_tol(student_quantile(tail, degrees), t, 0.00051);
        ck_assert_double_eq_tol(student_tail(t, degrees), tail, tail / 300);
        ck_assert_double_eq_tol(student_tail(-t, degrees), 1 - tail, tail / 300);
    }
    ck_assert_double_eq_tol(student_tail(0, 3), 0.5, 1e-12);
}

TEST(welchs_test_agrees_with_a_sum_by_hand)
{
    /* The variances are 4 and 100/3, so the squared error is 4/3 + 25/3. */
    static const double old[] = {10, 12, 14}, new[] = {20, 20, 30, 30};
    struct welch test =
        welch_compare((struct run_values[]){[SIDE_OLD] = {old, 3}, [SIDE_NEW] = {new, 4}});
    ck_assert_double_eq_tol(test.error, sqrt(29.0 / 3), 1e-9);
    ck_assert_double_eq_tol(test.degrees, 29.0 * 29 / (16.0 / 2 + 625.0 / 3), 1e-9);
    test = welch_compare((struct run_values[]){[SIDE_OLD] = {old, 3}, [SIDE_NEW] = {new, 1}});
    ck_assert_double_eq_tol(test.error, sqrt(4.0 / 3 + 4), 1e-9);
    ck_assert_double_eq_tol(test.degrees, 2, 1e-9);
}

enum { ROUNDS = 500, FUNCTIONS = 8, MOST_RUNS = 10, TRUE_COST = 100000 };

static double random_normal(uint64_t *seed)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += random_below(seed, 1 << 20) / (double)(1 << 20);
    return sum;
}

/* Each function varies by 3% from run to run, and in NEW the first costs `factor` times as much. */
static struct profile *simulate(uint64_t *seed, size_t old_count, size_t new_count, double factor)
{
    struct recording *runs[MOST_RUNS] = {0};
    for (size_t run = 0; run < old_count + new_count; run++) {
        struct builder *builder = builder_new("run", NULL);
        metric_id metric =
            builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
        for (char name = 'a'; name < (char)('a' + FUNCTIONS); name++) {
            double cost = TRUE_COST * (name == 'a' && run >= old_count ? factor : 1) *
                          (1 + 0.03 * random_normal(seed));
            builder_add(
                builder,
                builder_child(builder, ROOT_NODE,
                              builder_function(builder, &(struct function_spec){{&name, 1}})),
                metric, llround(cost));
        }
        runs[run] = builder_finish(builder, &(struct error){0});
    }
    struct profile *diff =
        whole_profile(diff_runs(runs, old_count + new_count, old_count, NULL, &(struct error){0}));
    for (size_t run = 0; run < old_count + new_count; run++)
        recording_release(runs[run]);
    profile_average_runs(diff, &(struct normalize){0}, false, &(struct error){0});
    return diff;
}

static int count_failures(size_t old_count, size_t new_count, double factor)
{
    struct budget budget = {BUDGET_EVERY_FUNCTION, .of_self = true,
                            .max_increase = {true, {0, UNIT_PERCENT}}};
    uint64_t seed = old_count;
    int failures = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct profile *diff = simulate(&seed, old_count, new_count, factor);
        struct verdicts verdicts = {0};
        if (!budgets_judge(
                &(struct budget_check){&budget, 1, diff, .normalize = &(struct normalize){0}},
                &verdicts, &(struct error){0}))
            ck_abort_msg("no verdict");
        failures += verdicts.list.items[0].outcome == OUTCOME_EXCEEDED;
        array_free(&verdicts.list);
        profile_release(diff);
    }
    return failures;
}

TEST(the_gate_rarely_fails_unchanged_runs_and_finds_a_real_increase)
{
    ck_assert_int_le(count_failures(5, 5, 1), ROUNDS * 7 / 100);
    ck_assert_int_le(count_failures(3, 6, 1), ROUNDS * 7 / 100);
    ck_assert_int_le(count_failures(6, 1, 1), ROUNDS * 7 / 100);
    ck_assert_int_ge(count_failures(5, 5, 1.1), ROUNDS * 85 / 100);
}

TEST(intervals_hold_the_true_change_19_times_in_20)
{
    static const enum view_kind kinds[] = {VIEW_TOP_DOWN, VIEW_BOTTOM_UP, VIEW_FLAT};
    uint64_t seed = 1;
    int covered = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        struct profile *diff = simulate(&seed, 4, 5, 1.2);
        struct view *view = view_new(
            diff, &(struct view_options){kinds[round % 3], .sort = SORT_NAME}, &(struct error){0});
        for (struct row *row = view_walk(view, &view->root); row; row = view_walk(view, row)) {
            struct change change = row_change(view, row, round % 2);
            amount truth = row == view->root.children ? TRUE_COST / 5.0 : 0;
            covered += change.low <= truth && truth <= change.high;
        }
        view_free(view);
        profile_release(diff);
    }
    ck_assert_int_ge(covered, ROUNDS * FUNCTIONS * 94 / 100);
    ck_assert_int_le(covered, ROUNDS * FUNCTIONS * 97 / 100);
}
