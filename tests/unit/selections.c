/* Groups, labels and slices of time against the naive reference, over random samples. */
#include <stdio.h>

#include "model/builder/builder.h"
#include "model/select/selection.h"
#include "model/view/labels.h"
#include "model/view/timeline.h"
#include "tests/unit/support.h"
#include "tests/unit/trial.h"

static int64_t weight_of(const struct plain_samples *stacks, enum side side)
{
    int64_t sum = 0;
    for (size_t i = 0; i < stacks->count; i++)
        sum += stacks->items[i].weights[side];
    return sum;
}

static void check_total(const struct trial *trial, const struct row *row,
                        const struct plain_samples *expected)
{
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (row->cost[side].total != weight_of(expected, side))
            ck_abort_msg("round %d: a row has %d, expected %d", (int)trial->round,
                         (int)row->cost[side].total, (int)weight_of(expected, side));
}

static struct view *open_view(struct trial *trial, enum view_kind kind, uint32_t slices)
{
    return view_new(trial->profile, &(struct view_options){kind, TRIAL_WEIGHT, .slices = slices},
                    &(struct error){0});
}

static char value_of(const struct view *view, const struct row *row)
{
    return frame_name(view->profile->symbols, row->source.frame).data[0];
}

TEST(groups_hold_the_samples_of_their_labels)
{
    for (uint64_t round = 0; round < TRIAL_ROUNDS; round++) {
        struct trial trial = trial_new(round);
        trial_select(&trial, GROUP_BY_KEYS);
        trial_filter(&trial, true);
        struct view *view = open_view(&trial, VIEW_TOP_DOWN, 0);
        check_total(&trial, &view->root, &trial.stacks);
        for (struct row *row = view_walk(view, &view->root); row; row = view_walk(view, row)) {
            if ((row->kind == ROW_GROUP) != (row->depth < 2))
                ck_abort_msg("round %d: the two top levels are not the groups", (int)round);
            if (row->kind != ROW_GROUP)
                continue;
            struct plain_samples expected = trial.stacks;
            reference_label(&expected, value_of(view, row->depth ? row->parent : row), false);
            if (row->depth)
                reference_thread(&expected, value_of(view, row));
            check_total(&trial, row, &expected);
        }
        view_free(view);
        profile_release(trial.profile);
    }
}

/* There are too many pairs of a thread and a stack for one pass. */
TEST(thousands_of_threads_each_keep_their_own_stacks)
{
    enum { THREADS = 3000, TURNS = 3 };
    struct builder *builder = builder_new("test", NULL);
    metric_id metric = builder_metric(builder, &(struct metric_spec){SPAN("count")});
    for (int i = 0; i < THREADS * TURNS; i++) {
        char thread[16], function[16];
        snprintf(thread, sizeof thread, "%d", i % THREADS);
        snprintf(function, sizeof function, "%d", (i % THREADS + i / THREADS % 2) % THREADS);
        frame_id frame = builder_function(builder, &(struct function_spec){span_of(function)});
        label_set labels = builder_thread(builder, &(struct thread_spec){span_of(thread)}, NULL, 0);
        builder_add_value(
            builder,
            builder_timed_sample(builder, builder_child(builder, ROOT_NODE, frame), labels, i),
            metric, 1);
    }
    struct profile *profile = whole_profile(builder_finish(builder, &(struct error){0}));
    ck_assert_uint_eq(profile->stacks.count, 1 + THREADS * 3);
    const int64_t *self = profile_self(profile, metric, SIDE_NEW);
    for (node_id node = 1; node < profile->stacks.count; node++) {
        long thread = (node - 1) / 3, place = (node - 1) % 3;
        const char *name = frame_name(profile->symbols, profile->stacks.nodes[node].frame).data;
        if (strtol(name, NULL, 10) != (thread + (place == 2)) % THREADS ||
            self[node] != (3 - place) % 3)
            ck_abort_msg("node %u is '%s' with %d", node, name, (int)self[node]);
    }
    profile_release(profile);
}

/* The samples are only roughly in order, and a range ends in the middle of their periods. */
TEST(a_range_of_a_long_run_has_exactly_its_samples)
{
    enum { COUNT = 5 * SAMPLES_IN_A_PERIOD, JITTER = 600 };
    static int64_t times[COUNT];
    uint64_t seed = 7;
    struct builder *builder = builder_new("test", NULL);
    metric_id metric = builder_metric(builder, &(struct metric_spec){SPAN("count")});
    for (int i = 0; i < COUNT; i++) {
        times[i] = i ? i + (int64_t)random_below(&seed, JITTER) : 0;
        builder_add_value(builder,
                          builder_timed_sample(builder, ROOT_NODE, NO_LABELS, 1000 + times[i]),
                          metric, 1);
    }
    struct recording *recording = builder_finish(builder, &(struct error){0});
    for (int round = 0; round < 50; round++) {
        int64_t from = random_below(&seed, COUNT - 1), expected = 0;
        int64_t to = from + 1 + random_below(&seed, (uint32_t)(COUNT - 1 - from));
        for (int i = 0; i < COUNT; i++)
            expected += times[i] >= from && times[i] < to;
        struct selection selection = {.filters[SIDE_NEW].time =
                                          time_range_between(from, to, INT64_MAX)};
        struct profile *profile = profile_select(recording, &selection, NULL, &(struct error){0});
        ck_assert_int_eq(grand_total(profile, "count"), expected);
        profile_release(profile);
    }
    recording_release(recording);
}

TEST(the_values_of_a_key_add_up_to_the_whole)
{
    for (uint64_t round = 0; round < TRIAL_ROUNDS; round++) {
        struct trial trial = trial_new(round);
        trial_select(&trial, GROUP_BY_NOTHING);
        trial_filter(&trial, true);
        if (round % 3 == 0)
            trial_zoom(&trial);
        struct view *view = open_view(&trial, VIEW_LABELS, 0);
        int64_t sum = 0;
        for (struct row *row = view_walk(view, &view->root); row; row = view_walk(view, row)) {
            if (!span_equal(label_row_key(view, row), SPAN("tenant")))
                continue;
            struct plain_samples expected = trial.stacks;
            reference_label(&expected, value_of(view, row), false);
            check_total(&trial, row, &expected);
            sum += row->cost[SIDE_NEW].total;
        }
        ck_assert_int_eq(sum, weight_of(&trial.stacks, SIDE_NEW));
        view_free(view);
        profile_release(trial.profile);
    }
}

static int64_t most_self(const struct plain_samples *stacks)
{
    int64_t most = 0;
    for (char name[] = "A"; name[0] < 'A' + FUNCTION_COUNT; name[0]++)
        most = MAX(most, reference_row(stacks, VIEW_FLAT, name, SIDE_NEW).self);
    return most;
}

TEST(slices_of_time_add_up_to_the_whole)
{
    for (uint64_t round = 0; round < TRIAL_ROUNDS; round++) {
        struct trial trial = trial_new(round);
        trial_filter(&trial, true);
        struct view *view = open_view(&trial, VIEW_TIMELINE, 1 + random_below(&trial.seed, 30));
        int64_t sum = 0, reached = 0;
        for (struct row *row = view_walk(view, &view->root); row; row = view_walk(view, row)) {
            struct interval slice = slice_row_interval(view, row);
            struct plain_samples expected = trial.stacks;
            reference_range(&expected, reached, slice.start + slice.duration);
            check_total(&trial, row, &expected);
            if (slice.start != reached || row->cost[SIDE_NEW].self != most_self(&expected))
                ck_abort_msg("round %d: the slice at %d is wrong", (int)round, (int)reached);
            reached += slice.duration;
            sum += row->cost[SIDE_NEW].total;
        }
        ck_assert_int_eq(reached, RUN_LENGTH);
        ck_assert_int_eq(sum, weight_of(&trial.stacks, SIDE_NEW));
        view_free(view);
        profile_release(trial.profile);
    }
}
