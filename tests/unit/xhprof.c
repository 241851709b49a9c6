#include "tests/unit/support.h"

#define ROOT_ENTRY "s:6:\"main()\";a:1:{s:2:\"wt\";i:5;}"

static void assert_is_the_walk(const char *name)
{
    struct profile *profile = load_data(name);
    assert_tree(profile, NULL,
                "main()=40000(load=10000(App\\Tree::walk=20000(App\\Tree::walk=30000)))");
    assert_tree(profile, "memory",
                "main()=904(load=4608(App\\Tree::walk=-256(App\\Tree::walk=-256)))");
    assert_tree(profile, "calls", "main()=1(load=2(App\\Tree::walk=2(App\\Tree::walk=6)))");
    ck_assert_int_eq(function_cost(profile, "cpu", "App\\Tree::walk").total, 35000);
    ck_assert_int_eq(function_cost(profile, "memory", "App\\Tree::walk").total, -512);
    ck_assert_int_eq(function_cost(profile, "calls", "App\\Tree::walk").self, 8);
    ck_assert_int_eq(grand_total(profile, "peak-memory"), 4096);
    profile_release(profile);
}

static void assert_loads_as(const char *text, const char *tree)
{
    struct profile *profile = load_text(text);
    ck_assert_str_eq(profile->origin->format, "xhprof");
    assert_tree(profile, NULL, tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

static void assert_no_prefix_is_whole(const char *name)
{
    struct buffer text = read_data(name);
    assert_prefixes_are_safe(name,
                             (size_t)(span_find_last(buffer_span(&text), '}') - text.data) + 1);
    buffer_free(&text);
}

TEST(a_serialized_run_gives_every_counter)
{
    assert_is_the_walk("xhprof/walk.serialized");
}

TEST(serialized_strings_go_by_their_length_and_fractions_are_rounded)
{
    assert_loads_as("\na:2:{s:4:\"a\";b\";a:3:{s:1:\"x\";N;s:2:\"wt\";d:1.6;s:1:\"y\";s:1:\";\";}"
                    "i:7;a:1:{s:2:\"wt\";i:3;}}\r\n",
                    "a\";b=2000 7=3000");
}

TEST(bad_serialization_is_refused_with_its_offset)
{
    assert_refused(SPAN("a:2:{" ROOT_ENTRY "}"), "byte 37: expected 's:', found '}'");
    assert_refused(SPAN("a:1:{" ROOT_ENTRY "}a:0:{}"), "byte 38: expected the end of the file");
    assert_refused(SPAN("a:99999999999:{" ROOT_ENTRY "}"), "entries");
    assert_refused(SPAN("a:1:{s:1:\"f\";a:1:{s:2:\"wt\";i:9223372036854776;}}"), "overflows");
}

TEST(no_prefix_of_a_serialized_run_passes_for_whole)
{
    assert_no_prefix_is_whole("xhprof/walk.serialized");
}

#ifdef WITH_JSON

TEST(a_json_run_gives_every_counter)
{
    assert_is_the_walk("xhprof/walk.json");
}

TEST(a_caller_that_is_never_called_is_a_root_without_self_cost)
{
    assert_loads_as("{\"a==>b\": {\"wt\": 5}, \"c\": {\"wt\": 2}}", "a=0(b=5000) c=2000");
}

TEST(a_negative_self_cost_is_kept_and_explained)
{
    struct profile *profile = load_text("{\"m\": {\"wt\": 5}, \"m==>f\": {\"wt\": 8}}");
    assert_tree(profile, "time", "m=-3000(f=8000)");
    ck_assert_int_eq(function_cost(profile, "time", "f").total, 8000);
    ck_assert_ptr_nonnull(
        detail_find(details_of(&profile->details, 1), profile->symbols, SPAN("negative self")));
    profile_release(profile);
}

TEST(a_spurious_level_leaves_the_total_at_least_the_self_cost)
{
    struct profile *profile =
        load_text("{\"m\": {\"wt\": 20}, \"m==>f\": {\"wt\": 1}, \"m==>f@1\": {\"wt\": 8},"
                  "\"m==>g@2\": {\"wt\": 3}, \"g@2==>class@anonymous::h\": {\"wt\": 2}}");
    ck_assert_int_eq(function_cost(profile, "time", "f").total, 9000);
    ck_assert_int_eq(function_cost(profile, "time", "g").total, 3000);
    ck_assert_int_eq(function_cost(profile, "time", "class@anonymous::h").self, 2000);
    profile_release(profile);
}

TEST(runs_from_xhgui_are_unwrapped_and_added)
{
#define WRAPPED "{\"meta\": {\"url\": \"/\"}, \"profile\": {\"main()\": {\"ct\": 1, \"wt\": 4}}}"
    assert_loads_as(WRAPPED, "main()=4000");
    assert_loads_as("[" WRAPPED "," WRAPPED "]", "main()=8000");
    assert_loads_as("{\"profile\": {\"ct\": 1, \"wt\": 4}}", "profile=4000");
}

TEST(bad_json_entries_are_refused)
{
    assert_refused(SPAN("{\"m\": {\"wt\": 5}, \"f\": 3}"), "expected the counters of 'f'");
    assert_refused(SPAN("{\"m\": {\"wt\": 5}, \"f\": {\"wt\": \"soon\"}}"), "wt");
}

TEST(no_prefix_of_a_json_run_passes_for_whole)
{
    assert_no_prefix_is_whole("xhprof/walk.json");
}

#endif
