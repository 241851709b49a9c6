#include "tests/unit/json_support.h"

#define FILE_WITH(members)                                                                         \
    "{'shared':{'frames':[{'name':'a'},{'name':'b'}]},'profiles':[{'name':'p'," members "}]}"
#define EVENT(type, frame, at) "{'type':'" #type "','frame':" #frame ",'at':" #at "},"
#define EVENTED(events) FILE_WITH("'unit':'none','endValue':20,'events':[" events "]")

TEST(profiles_of_any_time_unit_share_a_metric)
{
    assert_data_tree(
        "speedscope/sampled.json", "time",
        "main thread=1000000(main=0(work=5000002 work=50000)) profile 2=0(main=2000000)");
}

TEST(each_opening_is_a_call)
{
    assert_data_tree("speedscope/evented.json", "bytes", "run=0(a=5(b=3 b=0))");
    assert_data_tree("speedscope/evented.json", "calls", "run=0(a=1(b=1 b=1))");
}

TEST(fractions_without_a_unit_are_kept)
{
    assert_json_tree(FILE_WITH("'unit':'none','samples':[[0],[1.0]],'weights':[2,0.25]"), "none",
                     "p=0(a=2000000 b=250000)", NULL);
}

TEST(broken_lists_of_events_are_mended)
{
    assert_json_tree(EVENTED(EVENT(O, 0, 0) EVENT(O, 1, 1) EVENT(C, 0, 3)), "none", "p=0(a=1(b=2))",
                     NULL);
    assert_json_tree(EVENTED(EVENT(O, 0, 5) EVENT(C, 1, 6)), "none", "p=0(a=15)", NULL);
    assert_json_tree(EVENTED(EVENT(O, 0, 5) EVENT(O, 1, 2) EVENT(C, 1, 7) EVENT(C, 0, 8)), "none",
                     "p=0(a=1(b=2))", NULL);
}

TEST(what_does_not_fit_together_is_refused)
{
    assert_json_refused(FILE_WITH("'unit':'none','samples':[[2]],'weights':[1]"), "no frame 2");
    assert_json_refused(EVENTED(EVENT(O, -1, 0)), "a frame index");
    assert_json_refused(FILE_WITH("'unit':'none','samples':[[0]],'weights':[]"),
                        "1 samples but 0 weights");
    assert_json_refused(FILE_WITH("'unit':'hours'"), "found 'hours'");
    assert_json_refused(FILE_WITH("'unit':'seconds','samples':[[0]],'weights':[1e10]"), "2^63");
    assert_json_refused(FILE_WITH("'weights':[1],'events':[" EVENT(O, 0, 0) "]"), "one list");
}

TEST(no_cut_passes_for_whole)
{
    assert_cuts_are_noticed("speedscope/sampled.json");
    assert_cuts_are_noticed("speedscope/evented.json");
}
