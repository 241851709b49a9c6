/* The writer, given the profiler's own trees, against the reports that the profiler printed. */
#include "loaders/syntax/traceprof_notes.h"
#include "model/base/number.h"
#include "model/builder/builder.h"
#include "tests/unit/support.h"
#include "tui/print/report.h"

static int64_t take_number(struct span *line)
{
    int64_t number = 0;
    ck_assert(parse_i64(span_take_until(line, '\t'), &number));
    return number;
}

/* Each line is depth, name, path, line, inclusive nanoseconds and calls, which are 0 if untimed. */
static struct profile *read_tree(const char *name)
{
    struct buffer text = read_data(name);
    struct builder *builder = builder_new(NULL, NULL);
    metric_id time = builder_metric(builder, &(struct metric_spec){SPAN("time"), UNIT_NANOSECONDS});
    metric_id calls = builder_calls_metric(builder);
    struct level {
        node_id node, timed; /* itself, and the nearest timed node at or above it */
    } path[128] = {{ROOT_NODE, NO_NODE}};
    struct span rest = buffer_span(&text);
    for (span_take_until(&rest, '\n'); rest.size;) {
        struct span line = span_take_until(&rest, '\n');
        struct level *above = &path[take_number(&line)];
        struct function_spec function = {span_take_until(&line, '\t')};
        function.file = span_take_until(&line, '\t');
        function.line = (uint32_t)take_number(&line);
        int64_t nanoseconds = take_number(&line), count = take_number(&line);
        node_id node = builder_append(builder, above->node, builder_function(builder, &function));
        above[1] = (struct level){node, count ? node : above->timed};
        builder_add(builder, node, calls, count);
        builder_add(builder, node, time, nanoseconds);
        if (above->timed != NO_NODE)
            builder_add(builder, above->timed, time, -nanoseconds);
        if (!count)
            builder_detail(builder, node, &(struct detail_spec){SPAN(TRACEPROF_UNTIMED)});
    }
    buffer_free(&text);
    return whole_profile(builder_finish(builder, &(struct error){0}));
}

static char *without_total(struct buffer *report)
{
    const char *total = span_search(buffer_span(report), SPAN("Total time: "));
    ck_assert_ptr_nonnull(total);
    report->size = (size_t)(total - report->data);
    return buffer_release(report);
}

static void assert_prints(const char *tree, const char *expected_name, amount milliseconds,
                          uint32_t repeats)
{
    struct profile *profile = read_tree(tree);
    struct error error = {0};
    struct view_options options = {.thresholds.time = milliseconds * NANOSECONDS_IN_MILLISECOND};
    struct output output = {.destination.fd = -1};
    struct report report = {.settings = &(struct settings){.repeat_threshold = repeats},
                            .view = view_new(profile, &options, &error),
                            .output = &output};
    ck_assert(write_traceprof(&report, &error));
    struct buffer file = read_data(expected_name);
    char *found = without_total(&output.text), *expected = without_total(&file);
    ck_assert_msg(strcmp(found, expected) == 0, "not %s:\n%.2000s", expected_name, found);
    free(found);
    free(expected);
    view_free(report.view);
    profile_release(profile);
}

#define ASSERT_PRINTS(stem, variant, milliseconds, repeats)                                        \
    assert_prints("traceprof/trees/" stem ".tree", "traceprof/" stem variant ".txt", milliseconds, \
                  repeats)

TEST(trees_print_as_the_profiler_printed_them)
{
    ASSERT_PRINTS("wordfreq", "", 2, 2);
    ASSERT_PRINTS("late-start", "", 2, 2);
    ASSERT_PRINTS("two-roots", "", 2, 2);
    ASSERT_PRINTS("names", "", 2, 2);
    ASSERT_PRINTS("width-carry", "", 2, 2);
    ASSERT_PRINTS("rounding", "", 2, 2);
    ASSERT_PRINTS("recurse-nodedup", "", 2, 2);
}

TEST(the_time_threshold_hides_rows_but_not_what_makes_them_hot)
{
    ASSERT_PRINTS("wordfreq", "-t0", 0, 2);
    ASSERT_PRINTS("wordfreq", "-t20", 20, 2);
}

TEST(the_repeat_threshold_hides_only_counts)
{
    ASSERT_PRINTS("wordfreq", "-c0", 2, 0);
    ASSERT_PRINTS("wordfreq", "-c5000", 2, 5000);
}
