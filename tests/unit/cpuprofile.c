#include "model/annotate/place_costs.h"
#include "tests/unit/json_support.h"

#define NODE(id, name, more) "{'id':" #id ",'callFrame':{'functionName':'" name "'}" more "}"
#define TWO_NODES                                                                                  \
    "'nodes':[" NODE(1, "a", ",'hitCount':1") "," NODE(2, "b", ",'parent':1,'hitCount':2") "]"

TEST(a_sample_lasts_until_the_next_and_negative_deltas_do_not_drift)
{
    /* The samples are at 0, 100, 300, 250, 700 and 1000 us. */
    const char *file = "cpuprofile/current.cpuprofile";
    assert_data_tree(file, "time",
                     "main=100000(parse=0 (anonymous)=400000 parse=200000) (idle)=300000");
    assert_data_tree(file, "samples", "main=2(parse=0 (anonymous)=1 parse=2) (idle)=1");
}

TEST(lines_count_from_one_and_samples_are_counted_in_both_forms)
{
    const char *files[] = {"cpuprofile/current.cpuprofile", "cpuprofile/old.cpuprofile"};
    const int64_t counts[] = {6, 3};
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        struct profile *profile = load_data(files[i]);
        ck_assert_uint_eq(function_named(profile, "parse")->line, 12);
        ck_assert_str_eq(profile_metric(profile, profile->metrics.default_id)->name, "time");
        for (metric_id metric = 0; metric < 2; metric++)
            ck_assert_int_eq(profile_metric(profile, metric)->sample_count[SIDE_NEW], counts[i]);
        profile_release(profile);
    }
}

TEST(the_old_form_has_timestamps_and_seconds)
{
    assert_data_tree("cpuprofile/old.cpuprofile", "time", "main=100000(parse=300000)");
    assert_json_tree("{'endTime':2.5,'startTime':2,'head':{'functionName':'(root)','children':["
                     "{'functionName':'a','hitCount':1},{'functionName':'b','hitCount':4}]}}",
                     "time", "a=100000000 b=400000000", NULL);
}

TEST(the_old_form_may_be_thousands_of_calls_deep)
{
    enum { DEPTH = 20000 };
    struct buffer text = {0};
    buffer_add_text(&text, "{'head':");
    for (int i = 0; i < DEPTH; i++)
        buffer_add_text(&text, "{'functionName':'f','hitCount':1,'children':[");
    for (int i = 0; i < DEPTH; i++)
        buffer_add_text(&text, "]}");
    buffer_add_text(&text, "}");
    with_json_quotes(&text);
    struct profile *profile = load_text(buffer_text(&text));
    ck_assert_uint_eq(profile->stacks.nodes[DEPTH].parent, DEPTH - 1);
    ck_assert_int_eq(grand_total(profile, "samples"), DEPTH);
    profile_release(profile);
    buffer_free(&text);
}

TEST(hit_counts_stand_in_for_a_missing_list_of_samples)
{
    assert_json_tree("{" TWO_NODES ",'startTime':1,'endTime':2}", "time", "a=333(b=667)", NULL);
}

/* Expects the self cost by line of the function "f", as "2=30 5=10". */
static void assert_lines(const char *json, metric_id metric, const char *expected)
{
    struct buffer text = {0};
    buffer_add_text(&text, json);
    with_json_quotes(&text);
    struct profile *profile = load_text(buffer_text(&text));
    function_id function = frame_function_id(profile->symbols, function_named(profile, "f")->frame);
    bool *functions = xcalloc(profile->symbols->functions.count, sizeof *functions);
    functions[function] = true;
    struct place_costs costs = line_costs_new((struct site_scope){profile}, metric, functions);
    text.size = 0;
    for (size_t i = 0; i < costs.list.count; i++)
        buffer_printf(&text, "%s%u=%lld", i ? " " : "", costs.list.items[i].line,
                      (long long)costs.list.items[i].cost[SIDE_NEW].self);
    ck_assert_str_eq(buffer_text(&text), expected);
    array_free(&costs.list);
    free(functions);
    profile_release(profile);
    buffer_free(&text);
}

#define TICKS "'hitCount':4,'positionTicks':[{'line':2,'ticks':3},{'line':5,'ticks':1}]"
#define TICKED(line)                                                                               \
    "'nodes':[{'id':1,'callFrame':{'functionName':'f','lineNumber':" #line "}," TICKS "}]"

TEST(ticks_share_out_both_metrics_although_samples_differ_in_length)
{
    const char *timed = "{" TICKED(0) ",'samples':[1,1,1,1,1,1,1,1],"
                                      "'timeDeltas':[9,1,90,1,1,5,1,1]}";
    assert_lines(timed, 0, "2=75000 5=25000");
    assert_lines(timed, 1, "2=6 5=2");
    assert_lines("{" TICKED(0) ",'startTime':1,'endTime':2}", 0, "2=750 5=250");
    assert_lines("{" TICKED(0) ",'samples':[1,1,1]}", 0, "2=2 5=1");
    assert_lines("{'head':{'functionName':'f','lineNumber':7," TICKS "}}", 0, "2=3 5=1");
}

TEST(the_ticks_of_a_built_in_function_are_not_its_own_lines)
{
    assert_lines("{" TICKED(-1) "}", 0, "0=4");
}

TEST(ids_keys_and_links_come_in_any_order)
{
    assert_json_tree(
        "{'samples':[-4,90000000000,-4],'nodes':[" NODE(-4, "b", ",'parent':90000000000") "," NODE(
            90000000000, "a", ",'children':[-4]") "]}",
        "samples", "a=1(b=2)", NULL);
}

TEST(lost_samples_make_the_profile_incomplete)
{
    assert_json_tree("{" TWO_NODES ",'samples':[1,9,2],'timeDeltas':[1,1,1]}", "samples",
                     "a=1(b=1)", "node 9");
    assert_json_tree("{" TWO_NODES ",'samples':[1,2,2],'timeDeltas':[1,1]}", "samples", "a=1(b=1)",
                     "3 samples but 2 times");
}

TEST(contradictions_and_overflows_are_refused)
{
    assert_json_refused(
        "{'nodes':[" NODE(1, "a", ",'parent':2") "," NODE(2, "b", ",'parent':1") "]}",
        "its own ancestor");
    assert_json_refused("{'nodes':[" NODE(1, "a", "") "," NODE(1, "b", "") "]}",
                        "two nodes have the id 1");
    assert_json_refused(
        "{'nodes':[" NODE(1, "a", ",'children':[3]") "," NODE(2, "b", ",'children':[3]") "]}",
        "node 3 has two parents");
    assert_json_refused("{" TWO_NODES ",'samples':[1,1],'timeDeltas':[9e15,9e15]}", "2^63");
}

TEST(no_cut_passes_for_whole)
{
    assert_cuts_are_noticed("cpuprofile/current.cpuprofile");
    assert_cuts_are_noticed("cpuprofile/old.cpuprofile");
}
