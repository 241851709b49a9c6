#include "loaders/syntax/traceprof_notes.h"
#include "model/totals.h"
#include "tests/unit/support.h"

#define MS "000000"

static void assert_loads_as(const char *text, const char *tree)
{
    struct profile *profile = load_text(text);
    ck_assert_str_eq(profile->origin->format, "traceprof");
    assert_tree(profile, "time", tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

static void assert_function(const struct profile *profile, node_id node, const char *name,
                            const char *file, uint32_t line)
{
    struct function_spec function =
        symbols_function_spec(profile->symbols, node_function(profile, node));
    ck_assert_str_eq(function.name.data, name);
    ck_assert_str_eq(function.file.data, file);
    ck_assert_uint_eq(function.line, line);
}

TEST(bars_are_a_chain_and_backslashes_are_siblings)
{
    struct profile *profile = load_data("traceprof/late-start.txt");
    assert_tree(profile, "time",
                "<module>=0(main=0(dispatch=0(parse_options=0(start_tracing=0(warm_cache=16" MS
                ")) "
                "run_command=0(query=59" MS ") shutdown=0(flush_log=6" MS " stop_tracing=0))))");
    ck_assert_int_eq(function_cost(profile, "calls", "query").self, 5);
    ck_assert_int_eq(function_cost(profile, "calls", "flush_log").self, 1);
    ck_assert_int_eq(function_cost(profile, "calls", "main").self, 0);
    ck_assert_int_eq(detail_find(details_of(&profile->details, ROOT_NODE), profile->symbols,
                                 SPAN(TRACEPROF_WALL_TIME))
                         ->number,
                     132000000);
    profile_release(profile);
}

TEST(a_time_that_overflows_its_field_keeps_its_place)
{
    struct profile *profile = load_data("traceprof/width-carry.txt");
    assert_tree(profile, "calls", "<module>=0(begin=0(prepare=1) work=1(step=1 finish=1) tidy=1)");
    profile_release(profile);
}

TEST(children_are_fitted_into_their_parent)
{
    assert_loads_as("  10 | a  x:1\n  10  \\ b  x:2\n  20  \\ c  x:3\n  15   | d  x:4\n",
                    "a=1(b=3333333 c=0(d=6666666))");
}

TEST(names_and_locations_may_hold_blanks)
{
    struct profile *profile = load_data("traceprof/names.txt");
    assert_function(profile, 4, "name_that_fills_the_column_precisely_x", "names.py", 21);
    assert_function(profile, 9, "from_spaced_file", "résumé tool v2.py", 3);
    assert_function(profile, 11, "_find_and_load_unlocked_with_a_long_name",
                    "<frozen importlib._bootstrap>", 1);
    assert_function(profile, 12, "block content", "names.py", 15);
    profile_release(profile);
    profile = load_text("  5 | long name C:\\My Files\\a.py:7 <- slow\n> 4 | f(int) ?:0\n");
    assert_function(profile, 1, "long name", "C:\\My Files\\a.py", 7);
    assert_function(profile, 2, "f(int)", "", 0);
    profile_release(profile);
}

TEST(reports_among_other_output_stand_side_by_side)
{
    assert_loads_as(
        "hello 1\r\n  5 | a  x:1 \r\n   ....\r\n\r\n  2 | b  x:2\r\nTotal time: 5 ms\r\n"
        "  100 | a  x:1\r\nTotal time: 100 ms",
        "a=3" MS "(b=2" MS ") a=100" MS);
}

TEST(a_report_is_found_after_a_long_output)
{
    struct buffer text = {0};
    while (text.size < 2 << 20)
        buffer_add_text(&text, "a line of the program's output\n");
    buffer_add_text(&text, "  5 | a  x:1\nTotal time: 5 ms\n");
    assert_loads_as(buffer_text(&text), "a=5" MS);
    buffer_free(&text);
}

TEST(a_span_table_has_a_group_for_each_thread)
{
    struct profile *profile = load_data("traceprof/spans.txt");
    assert_tree(profile, "time",
                "Process 40 Thread 41=0(Run Command=0(Repo Setup=22" MS " Status=265" MS
                "(Get Status=537" MS "))) Process 40 Thread 42=0(Fetch=9" MS ")");
    assert_function(profile, 2, "Run Command", "hgcommands::run", 296);
    ck_assert_int_eq(function_cost(profile, "calls", "Status").self, 3);
    ck_assert_int_eq(function_cost(profile, "calls", "Run Command").self, 1);
    ck_assert_uint_eq(profile->origin->warnings.count, 0);
    profile_release(profile);
}

TEST(a_long_span_name_pushes_its_source_aside)
{
    assert_loads_as(
        "Start Dur.ms | Name Source\n    0     +3 | first_name mod line 4\n"
        "    0     +2 | second_name (2 times) (category)\n    0     +1 | third_name x\n",
        "first_name=1" MS "(second_name=1" MS "(third_name x=1" MS "))");
}

TEST(samples_become_time_by_the_interval)
{
    struct profile *profile = load_data("traceprof/sampled.txt");
    assert_tree(profile, NULL, "main=2500000(parse=10" MS " draw=17500000)");
    assert_tree(profile, "samples", "main=1(parse=4 draw=7)");
    assert_function(profile, 2, "parse", "parse.rs", 10);
    profile_release(profile);
}

TEST(a_cut_that_can_be_told_makes_the_profile_incomplete)
{
    const char *texts[] = {"  1  +2 | a  x\nStart Dur.ms | Name  Source\n    1     +3 | b     x\n",
                           "  5 | a  x:1\n  4 | b  x:2\n  3 | c  x",
                           "Start  Dur | Name  Source\n    1  +12 | main  main.rs:3\n"};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        struct profile *profile = load_text(texts[i]);
        ck_assert_ptr_nonnull(profile->origin->incomplete);
        profile_release(profile);
    }
}

TEST(times_past_the_limit_are_refused)
{
    assert_refused(SPAN("  9223372036855 | a  x:1\nTotal time: 5 ms\n"), "overflows");
    assert_refused(SPAN("  1 | a  x:1\n  99999999999999999999 | a  x:1\nTotal time: 5 ms\n"),
                   ":2: this duration overflows");
}

TEST(every_prefix_is_safe)
{
    assert_prefixes_are_safe("traceprof/names.txt", 0);
    assert_prefixes_are_safe("traceprof/spans.txt", 0);
    assert_prefixes_are_safe("traceprof/sampled.txt", 0);
}
