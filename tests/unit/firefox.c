/* tests/cli/firefox.sh names the addresses. */
#include "tests/unit/json_support.h"

#define META "'meta':{'preprocessedProfileVersion':49,'interval':2}"
#define TABLES(stacks)                                                                             \
    "'stackTable':{" stacks "},'frameTable':{'func':[0,1]},'funcTable':{'name':[0,1]},"            \
    "'stringArray':['a','b']"
#define A_CALLS_B "'prefix':[null,0],'frame':[0,1]"
#define THREAD(name, samples) "{'name':'" name "','samples':{" samples "}," TABLES(A_CALLS_B) "}"
#define ONE_THREAD(samples) "{" META ",'threads':[" THREAD("t", samples) "]}"
#define WITH_STACKS(stacks) "{" META ",'threads':[{'samples':{'stack':[1]}," TABLES(stacks) "}]}"

static const char *const files[] = {"firefox/v49.json", "firefox/v70.json"};

TEST(weights_and_cpu_deltas_are_the_same_in_both_layouts)
{
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        assert_data_tree(files[i], "samples", "app=1(main=6(parse=1 [app]=1))");
        assert_data_tree(files[i], "time", "app=500000(main=3000000(parse=500000 [app]=500000))");
        assert_data_tree(files[i], "cpu", "app=0(main=20000(parse=0 [app]=400000))");
    }
}

TEST(functions_have_their_places_and_samples_their_times)
{
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        struct profile *profile = load_data(files[i]);
        const struct symbols *symbols = profile->symbols;
        const struct function *parse = function_named(profile, "parse");
        ck_assert_str_eq(symbols_string(symbols, parse->file).data, "app.c");
        ck_assert_uint_eq(parse->line, 12);
        ck_assert(frame_is_inlined(symbols, parse->frame));
        ck_assert_str_eq(symbols_string(symbols, function_named(profile, "main")->module).data,
                         "app");
        ck_assert_int_eq(sample_time(&profile->recording->samples, 1), 10500000);
        ck_assert_int_eq(sample_time(&profile->recording->samples, 3), 14000000);
        ck_assert_str_eq(profile_metric(profile, profile->metrics.default_id)->name, "samples");
        ck_assert_int_eq(profile_metric(profile, 0)->sample_count[SIDE_NEW], 9);
        profile_release(profile);
    }
}

TEST(the_kind_of_weight_chooses_the_metric)
{
    assert_json_tree(ONE_THREAD("'stack':[0,1,1],'weight':null"), "samples", "t=0(a=1(b=2))", NULL);
    assert_json_tree(ONE_THREAD("'stack':[0,1],'weight':[0.25,3],'weightType':'tracing-ms'"),
                     "time", "t=0(a=250000(b=3000000))", NULL);
    assert_json_tree(ONE_THREAD("'stack':[0,1],'weight':[64,8],'weightType':'bytes'"), "bytes",
                     "t=0(a=64(b=8))", NULL);
    assert_json_tree(ONE_THREAD("'stack':[0,1],'weight':[-1.5,1]"), "time",
                     "t=0(a=-3000000(b=2000000))", NULL);
    assert_json_refused(ONE_THREAD("'stack':[0],'weightType':'joules'"), "found 'joules'");
}

TEST(damaged_tables_are_refused_with_their_place)
{
    assert_json_refused(
        WITH_STACKS("'prefix':[1,0],'frame':[0,1]"),
        "expected a reference to an earlier stack at stackTable.prefix[0], found 1");
    assert_json_refused(WITH_STACKS("'prefixOffset':[0,2],'frame':[0,1]"), "prefixOffset[1]");
    assert_json_refused(WITH_STACKS("'frame':[0,1]"), "stackTable.prefix[1], found nothing");
    assert_json_refused(WITH_STACKS("'prefix':[null,0],'frame':[0,2]"), "stackTable.frame[1]");
    assert_json_refused(ONE_THREAD("'stack':[0,2]"), "byte 97: expected a valid index");
    assert_json_refused(ONE_THREAD("'stack':[0,0],'timeDeltas':[9e12,9e12]"), "2^63");
    assert_json_refused("{" META "}", "'threads'");
}

TEST(what_is_whole_is_kept)
{
    assert_json_tree(ONE_THREAD("'stack':[0,1,1],'time':[1,2]"), "samples", "t=0(a=1(b=1))",
                     "3 samples but 2 entries in samples.time");
    assert_json_tree("{" META ",'threads':[" THREAD("t", "'stack':[1]") ",{'samples':{'stack':[0,",
                     "samples", "t=0(a=0(b=1))", "cut short");
    assert_json_refused("{" META ",'threads':[{'samples':{'stack':[0]}}],'shared':{", "cut short");
}

TEST(its_relatives_are_named)
{
    assert_json_refused(
        "{'meta':{'version':19},'threads':[{'samples':{'schema':{},'data':[]}}]}",
        "raw Gecko profile, which ncprof does not read: open it in the Firefox Profiler");
    assert_refused(SPAN("\xdc\xdfJSLB\1\0"), "JSLB");
}

TEST(no_cut_passes_for_whole)
{
    for (size_t i = 0; i < ARRAY_LEN(files); i++)
        assert_cuts_are_noticed(files[i]);
}
