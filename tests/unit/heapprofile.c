#include "tests/unit/json_support.h"

#define SMALL "heapprofile/small.heapprofile"

TEST(sizes_come_from_the_tree_and_not_from_the_samples)
{
    assert_data_tree(SMALL, "heap-bytes", "(anonymous)=16(keep=524368) (V8 API)=4096");
    struct profile *profile = load_data(SMALL);
    ck_assert_str_eq(profile->origin->format, "heapprofile");
    ck_assert_int_eq(profile_metric(profile, 0)->unit, UNIT_BYTES);
    ck_assert_uint_eq(function_named(profile, "keep")->line, 12);
    profile_release(profile);
}

TEST(ids_may_be_missing_and_keys_come_in_any_order)
{
    assert_json_tree("{'samples':[],'head':{'children':[{'selfSize':5,'children':[{'selfSize':7,"
                     "'callFrame':{'functionName':'b'}}],'callFrame':{'functionName':'a'}}],"
                     "'selfSize':0,'callFrame':{'functionName':'(root)'}}}",
                     "heap-bytes", "a=5(b=7)", NULL);
}

TEST(a_cut_file_keeps_the_nodes_before_the_cut)
{
    assert_json_tree("{'head':{'callFrame':{'functionName':'a'},'selfSize':5,'children':["
                     "{'callFrame':{'functionName':'b'},'selfSize':70",
                     "heap-bytes", "a=5(b=0)", "cut short");
}

TEST(a_size_must_be_there_and_be_a_size)
{
    assert_json_refused("{'head':{'callFrame':{},'hitCount':5}}", "has no 'selfSize'");
    assert_json_refused("{'head':{'callFrame':{},'selfSize':-5}}", "byte 35: expected a size");
    assert_json_refused("{'head':{'callFrame':{},'selfSize':'big'}}", "found 'big'");
}

TEST(no_cut_passes_for_whole)
{
    assert_cuts_are_noticed(SMALL);
}
