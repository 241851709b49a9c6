#include "tests/unit/json_support.h"

#define TRACE(leaf)                                                                                \
    "{'traceEvents':[],'samples':[{'sf':" #leaf "}],'stackFrames':{'1':{'name':'f'}}}"

TEST(names_lose_their_files_and_anonymous_functions_stay_apart)
{
    struct profile *profile = load_data("hermes/sampling.json");
    assert_tree(
        profile, "samples",
        "js (70/71)=0([root]=0(call(me)=0((anonymous)=1 (anonymous)=2([Native] f(a:1:2)=1))))");
    const struct function *function = function_named(profile, "call(me)");
    ck_assert_str_eq(symbols_string(profile->symbols, function->file).data, "http://h:80/a(1).js");
    ck_assert_uint_eq(function->line, 5);
    ck_assert_uint_ne(node_function(profile, 3), node_function(profile, 4));
    ck_assert_int_eq(profile_metric(profile, 0)->sample_count[SIDE_NEW], 4);
    profile_release(profile);
}

TEST(the_output_of_the_program_is_passed_over)
{
    assert_json_tree("{'log':1}\na;b 1\nworking..." TRACE(1) "Uncaught:\n{'code':2}", "samples",
                     "f=1", NULL);
    struct buffer text = {0};
    buffer_repeat(&text, '.', 2 << 20);
    buffer_add_text(&text, TRACE(1));
    assert_json_tree(buffer_text(&text), "samples", "f=1", NULL);
    buffer_free(&text);
}

TEST(the_empty_event_of_a_thread_is_no_call)
{
    assert_json_tree("{'traceEvents':[{'ph':'X','ts':0,'dur':0.0}],'samples':[{'sf':1}],"
                     "'stackFrames':{'1':{'name':'f'}}}",
                     "samples", "f=1", NULL);
}

TEST(a_second_trace_is_a_loss)
{
    assert_json_tree(TRACE(1) "again" TRACE(1), "samples", "f=1", "more JSON follows");
}

TEST(an_unknown_frame_is_refused)
{
    assert_json_refused(TRACE(2), "frame 2 is used, but is not defined in 'stackFrames'");
}

TEST(no_cut_passes_for_whole)
{
    assert_cuts_are_noticed("hermes/sampling.json");
    assert_json_tree("{'samples':[{'sf':1},{'sf':2}],'stackFrames':{'1':{'name':'f'},'2':{'name':'"
                     "LLVM ERROR: invalid UTF-8\n",
                     "samples", "f=1", "cut short");
}
