/* Lanes, activity and the flame chart, on runs that are small enough to work out on paper. */
#include "model/builder/builder.h"
#include "model/timeline/activity.h"
#include "model/timeline/chart.h"
#include "tests/unit/support.h"

enum { CPU, OFF_CPU, LOCKED };

struct step {
    const char *thread, *stack; /* a letter for each function */
    int64_t start, length;
    metric_id metric; /* a wait lasts, and a sample of the CPU is a point */
};

static struct timeline *timeline_of(const struct step *steps, size_t count, int64_t duration)
{
    struct builder *builder = builder_new("test", NULL);
    builder_metric(builder, &(struct metric_spec){SPAN("cpu"), UNIT_NANOSECONDS});
    builder_metric(builder,
                   &(struct metric_spec){SPAN("wait"), UNIT_NANOSECONDS, .is_off_cpu = true});
    builder_metric(builder,
                   &(struct metric_spec){SPAN("lock"), UNIT_NANOSECONDS, .is_off_cpu = true});
    builder_note_time(builder, 0);
    builder_note_time(builder, duration);
    for (const struct step *step = steps; step < steps + count; step++) {
        node_id node = ROOT_NODE;
        for (const char *name = step->stack; *name; name++) {
            struct function_spec function = {{name, 1}, .flags = *name == 'i' ? FUNCTION_IDLE : 0};
            node = builder_child(builder, node, builder_function(builder, &function));
        }
        label_set labels =
            builder_thread(builder, &(struct thread_spec){span_of(step->thread)}, NULL, 0);
        sample_id sample = builder_timed_sample(builder, node, labels, step->start);
        if (step->metric != CPU)
            builder_end_sample(builder, sample, step->start + step->length);
        builder_add_value(builder, sample, step->metric, step->length);
    }
    struct profile *profile = whole_profile(builder_finish(builder, &(struct error){0}));
    struct timeline *timeline = timeline_new(profile, CPU);
    profile_release(profile);
    return timeline;
}

/* Thread x runs, waits and runs again, and its samples are not in order. */
static const struct step steps[] = {
    {"y", "w", 0, 10},   {"y", "i", 10, 90},           {"x", "ma", 80, 10}, {"x", "ma", 0, 10},
    {"x", "ma", 10, 10}, {"x", "ms", 30, 50, OFF_CPU}, {"x", "mb", 20, 10},
};

TEST(lanes_tell_running_from_waiting_and_idling)
{
    struct timeline *timeline = timeline_of(steps, ARRAY_LEN(steps), 100);
    struct blocks blocks = blocks_new(timeline);
    struct lanes lanes = lanes_new(&blocks);
    ck_assert_uint_eq(lanes.list.count, 2);
    ck_assert_double_eq(lanes.list.items[0].weight, 40);
    ck_assert_double_eq(lanes.list.items[1].weight, 10);
    struct activity activity =
        activity_measure(&blocks, (struct activity_request){{{0, 100}, 4}, &lanes, .rows = 2});
    const double running[] = {25, 5, 0, 10, 10, 0, 0, 0}, off_cpu[] = {0, 20, 25, 5, 0, 0, 0, 0};
    for (size_t i = 0; i < ARRAY_LEN(running); i++) {
        ck_assert_double_eq_tol(activity.cells[i].all.running, running[i], 1e-6);
        ck_assert_double_eq_tol(activity.cells[i].all.off_cpu, off_cpu[i], 1e-6);
    }
    ck_assert_str_eq(function_name(timeline->profile->symbols, activity.cells[0].hottest).data,
                     "a");
    free(activity.cells);
    lanes_free(&lanes);
    blocks_free(&blocks);
    timeline_free(timeline);
}

/* Each sample fills one nanosecond, so a bar is a count of samples. Some blocks lie within a
 * column, some reach into two, and some are out of sight. */
TEST(bars_from_the_sums_of_blocks_are_those_of_the_samples)
{
    enum { COUNT = 60000, FROM = 5000, WIDTH = 10000, COLUMNS = 4 };
    static struct step run[COUNT];
    double all[2][COLUMNS] = {0}, marked[2][COLUMNS] = {0};
    uint64_t seed = 14;
    for (int i = 0; i < COUNT; i++) {
        bool is_rare_thread = !random_below(&seed, 3), is_marked = !random_below(&seed, 5);
        run[i] = (struct step){is_rare_thread ? "y" : "x", is_marked ? "mb" : "ma", i, 1};
        if (i < FROM || i >= FROM + COLUMNS * WIDTH)
            continue;
        all[is_rare_thread][(i - FROM) / WIDTH]++;
        marked[is_rare_thread][(i - FROM) / WIDTH] += is_marked;
    }
    struct timeline *timeline = timeline_of(run, COUNT, COUNT);
    const struct profile *profile = timeline->profile;
    bool *marks = xcalloc(profile->stacks.count, sizeof *marks);
    for (node_id node = 1; node < profile->stacks.count; node++)
        marks[node] = function_name(profile->symbols, node_function(profile, node)).data[0] == 'b';
    struct blocks blocks = blocks_new(timeline);
    blocks_mark(&blocks, marks);
    struct lanes lanes = lanes_new(&blocks);
    struct activity bars = activity_measure(
        &blocks,
        (struct activity_request){{{FROM, (int64_t)COLUMNS * WIDTH}, COLUMNS}, &lanes, .rows = 2});
    for (uint32_t i = 0; i < 2 * COLUMNS; i++) {
        const struct activity_cell *cell = &activity_row(&bars, i / COLUMNS)[i % COLUMNS];
        ck_assert_double_eq_tol(cell->all.running, all[i / COLUMNS][i % COLUMNS], 1e-3);
        ck_assert_double_eq_tol(cell->marked.running, marked[i / COLUMNS][i % COLUMNS], 1e-3);
        ck_assert_str_eq(function_name(profile->symbols, cell->hottest).data, "a");
    }
    free(bars.cells);
    free(marks);
    lanes_free(&lanes);
    blocks_free(&blocks);
    timeline_free(timeline);
}

/* A letter for each column at this level, in capitals where it is off the CPU. */
static void assert_level(const struct chart *chart, const struct timeline *timeline, uint32_t level,
                         const char *expected)
{
    struct buffer found = {0};
    for (int column = 0; column < chart->axis.columns; column++) {
        const struct chart_box *box = chart_box_at(chart, column, level);
        const char *name =
            box ? function_name(timeline->profile->symbols, box->function).data : " ";
        buffer_add_char(&found, (char)(box && box->is_off_cpu ? name[0] - 'a' + 'A' : name[0]));
    }
    ck_assert_str_eq(buffer_text(&found), expected);
    buffer_free(&found);
}

TEST(a_chart_is_in_order_of_time_and_a_box_reaches_beyond_the_axis)
{
    struct timeline *timeline = timeline_of(steps, ARRAY_LEN(steps), 100);
    struct blocks blocks = blocks_new(timeline);
    struct lanes lanes = lanes_new(&blocks);
    struct track track = track_new(timeline, &lanes, 0);
    struct chart whole = chart_new(&track, (struct axis){{0, 100}, 10}),
                 part = chart_new(&track, (struct axis){{24, 8}, 4});
    assert_level(&whole, timeline, 0, "mmmmmmmmm ");
    assert_level(&whole, timeline, 1, "aabSSSSSa ");
    assert_level(&part, timeline, 1, "bbbS");
    ck_assert_ptr_eq(chart_longest(&whole, 0), chart_box_at(&whole, 3, 1));
    struct interval wait = chart_box_extent(chart_box_at(&part, 3, 1), &track).time,
                    all = chart_box_extent(chart_box_at(&part, 0, 0), &track).time;
    ck_assert(wait.start == 30 && wait.duration == 50 && all.start == 0 && all.duration == 90);
    chart_free(&whole);
    chart_free(&part);
    array_free(&track.samples);
    lanes_free(&lanes);
    blocks_free(&blocks);
    timeline_free(timeline);
}

TEST(a_function_that_only_leads_in_its_box_says_how_much_it_has)
{
    struct step mixed[100];
    for (int i = 0; i < 100; i++)
        mixed[i] = (struct step){"x", i % 4 == 1 ? "b" : "a", i * 10L, 10};
    struct timeline *timeline = timeline_of(mixed, ARRAY_LEN(mixed), 1000);
    struct blocks blocks = blocks_new(timeline);
    struct lanes lanes = lanes_new(&blocks);
    struct track track = track_new(timeline, &lanes, 0);
    struct chart chart = chart_new(&track, (struct axis){{0, 1000}, 5});
    assert_level(&chart, timeline, 0, "aaaaa");
    ck_assert(!chart_box_is_solid(chart.boxes.items));
    struct extent extent = chart_box_extent(chart.boxes.items, &track);
    ck_assert(extent.time.duration == 1000 && extent.own == 750 && extent.others == 250);
    chart_free(&chart);
    array_free(&track.samples);
    lanes_free(&lanes);
    blocks_free(&blocks);
    timeline_free(timeline);
}

TEST(every_moment_is_in_the_column_that_holds_it)
{
    for (int64_t duration = 7; duration < 200; duration++) {
        struct axis axis = {{5, duration}, 7};
        for (int64_t time = 5; time < 5 + duration; time++) {
            int column = axis_column(axis, time);
            if (time < axis_time(axis, column) || time >= axis_time(axis, column + 1))
                ck_abort_msg("%d of %d is not in column %d", (int)time, (int)duration, column);
        }
    }
}

TEST(a_step_of_the_scale_is_the_smallest_that_spans_the_columns)
{
    static const int64_t choices[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
    const int64_t *step = choices;
    for (int columns = 1; columns <= 1000; columns++) {
        step += *step < columns;
        ck_assert_int_eq(axis_step((struct axis){{0, 1000}, 1000}, columns), *step);
    }
}

TEST(ranges_are_rounded_and_kept_within_the_run)
{
    struct interval round = interval_round((struct interval){123456, 20000}, 200000),
                    last = interval_round((struct interval){123456, 20000}, 143456),
                    moved = interval_fit((struct interval){90, 20}, 100);
    ck_assert(round.start == 123500 && round.duration == 20000);
    ck_assert(interval_end(last) == 143456);
    ck_assert(moved.start == 80 && moved.duration == 20);
}

TEST(a_wait_without_a_stack_has_a_box_of_its_own)
{
    const struct step waits[] = {{"x", "a", 0, 10}, {"x", "", 10, 30, LOCKED}, {"x", "a", 40, 10}};
    struct timeline *timeline = timeline_of(waits, ARRAY_LEN(waits), 50);
    struct blocks blocks = blocks_new(timeline);
    struct lanes lanes = lanes_new(&blocks);
    struct track track = track_new(timeline, &lanes, 0);
    struct chart chart = chart_new(&track, (struct axis){{0, 50}, 5});
    const struct chart_box *box = chart_box_at(&chart, 2, 0);
    ck_assert(box && box->function == NO_FUNCTION && box->is_off_cpu);
    struct extent extent = chart_box_extent(box, &track);
    ck_assert(extent.time.start == 10 && extent.time.duration == 30 && !extent.others);
    chart_free(&chart);
    array_free(&track.samples);
    lanes_free(&lanes);
    blocks_free(&blocks);
    timeline_free(timeline);
}
