#include "loaders/json/scan.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "tests/unit/json_support.h"

#define CALL(name) "{'ph':'X','pid':1,'ts':0,'dur':1,'name':'" name "'}"
#define TREE(name) "thread (1/1)=0(" name "=1000)"
#define REPLACED "\xef\xbf\xbd"

enum { MANY_CALLS = 30000 };

static void add_many_calls(struct buffer *text)
{
    for (int i = 0; i < MANY_CALLS; i++)
        buffer_printf(text, "{'ph':'X','pid':%d,'ts':%d,'dur':2,'name':'f%d},{\\'\\\\'},\n", i % 3,
                      2 * i, i % 100);
}

static struct profile *load_buffer(struct buffer *text)
{
    struct profile *profile = load_on_any_threads(with_json_quotes(text));
    buffer_free(text);
    return profile;
}

static void assert_buffer_refused(struct buffer *text, const char *expected)
{
    for (size_t jobs = 1; jobs <= 3; jobs += 2) {
        parallel_set_jobs(jobs);
        assert_refused(with_json_quotes(text), expected);
    }
    buffer_free(text);
}

TEST(files_as_people_save_them_read_like_clean_ones)
{
    assert_json_tree("\xef\xbb\xbf{\r\n\t'traceEvents' : [ " CALL("f") " , ]\r\n}\r\n\r\n", "time",
                     TREE("f"), NULL);
    assert_json_tree("[Tuesday] my trace\n\n[" CALL("f") "]\nDone.\n", "time", TREE("f"), NULL);
}

TEST(escapes_are_decoded_in_names_and_values)
{
    assert_json_tree("[" CALL("\\u00e9\\/\\ud83d\\ude00") "]", "time", TREE("é/😀"), NULL);
    assert_json_tree("[{'ph':'X','pid':1,'ts':0,'d\\u0075r':1,'name':'f'}]", "time", TREE("f"),
                     NULL);
}

TEST(bad_unicode_is_replaced)
{
    assert_json_tree("[" CALL("a\xff"
                              "é\xed\xa0\x80") "]",
                     "time", TREE("a" REPLACED "é" REPLACED REPLACED REPLACED), NULL);
    assert_json_tree("[" CALL("\\ud800x\\udc00\\\\ud800\\ud83d\\ude00") "]", "time",
                     TREE(REPLACED "x" REPLACED "\\ud800😀"), NULL);
}

TEST(errors_name_their_byte)
{
    assert_json_refused("[{'ph':'B','ts':'soon'}]", "byte 16: expected a number");
    assert_json_refused("[{'ph':'B','name':'\xff\xff','ts':[]}]", "byte 28: expected a number");
    assert_json_refused("[{'ph':'B','ts':oops}]", "byte 16: not valid JSON");
    assert_json_refused("[{'ph':'B','name':'a\nb'}]", "byte 20: not valid JSON");
    assert_json_refused("{'traceEvents':[] 'x':1}", "byte 18: expected ',' or '}'");
    assert_json_refused("{'traceEvents':7}", "byte 15: expected an array");
    assert_json_refused("[{'ph':'i'}{'ph':'i'}]", "not valid JSON");
}

TEST(a_second_document_is_a_loss)
{
    assert_json_tree("[" CALL("f") "]\n[" CALL("g") "]", "time", TREE("f"), "more JSON follows");
}

TEST(long_lists_read_alike_on_any_threads_and_are_rescued_when_cut)
{
    struct buffer text = {0};
    buffer_add_text(&text, "{'traceEvents':[");
    add_many_calls(&text);
    buffer_add_text(&text, "{'ph':'X','pid':1,'ts':0,'dur':1");
    struct profile *profile = load_buffer(&text);
    ck_assert_int_eq(grand_total(profile, "time"), (int64_t)MANY_CALLS * 2000);
    ck_assert_int_eq(function_cost(profile, "calls", "f7},{\"\\").self, MANY_CALLS / 100);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    profile_release(profile);
}

TEST(the_first_of_several_errors_is_reported_on_any_threads)
{
    struct buffer text = {0}, expected = {0};
    buffer_add_text(&text, "[");
    add_many_calls(&text);
    buffer_printf(&expected, "byte %zu: expected an object with 'ts'", text.size);
    buffer_add_text(&text, "{'ph':'B'},");
    buffer_repeat(&text, '[', 1000000);
    assert_buffer_refused(&text, buffer_text(&expected));
    buffer_free(&expected);
}

TEST(deep_nesting_is_refused)
{
    const char *starts[] = {"{'traceEvents':[],'x':", "{'traceEvents':[{'args':"};
    for (size_t i = 0; i < ARRAY_LEN(starts); i++) {
        struct buffer text = {0};
        buffer_add_text(&text, starts[i]);
        buffer_repeat(&text, '[', 1000000);
        assert_buffer_refused(&text, "past the limit of 200000 levels");
    }
}

TEST(the_record_limit_spares_what_is_skipped)
{
    struct buffer text = {0};
    buffer_add_text(&text, "{'traceEvents':[" CALL("f") "],'log':'");
    size_t list_end = text.size - strlen("],'log':'");
    with_json_quotes(&text);
    buffer_repeat(&text, 'x', LIMIT_RECORD_BYTES);
    buffer_add_text(&text, "\"}");
    struct profile *profile = load_text(buffer_text(&text));
    assert_tree(profile, "time", TREE("f"));
    profile_release(profile);
    memcpy(text.data + list_end, ",{", 2);
    assert_refused(buffer_span(&text), "past the limit of 64 MiB");
    buffer_free(&text);
}

TEST(keys_beyond_the_head_decide_the_format)
{
    const char *files[][2] = {{"trace-event/object.json", "trace-event"},
                              {"cpuprofile/current.cpuprofile", "cpuprofile"},
                              {"cpuprofile/old.cpuprofile", "cpuprofile"},
                              {"speedscope/sampled.json", "speedscope"},
                              {"hermes/sampling.json", "hermes-sampling"}};
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        struct buffer text = {0}, file = read_data(files[i][0]);
        buffer_add_text(&text, "{\"notes\":\"");
        buffer_repeat(&text, 'x', 1 << 20);
        buffer_add_text(&text, "\",");
        buffer_add(&text, span_skip(buffer_span(&file), 1));
        struct profile *profile = load_text(buffer_text(&text));
        ck_assert_str_eq(profile->origin->format, files[i][1]);
        profile_release(profile);
        buffer_free(&text);
        buffer_free(&file);
    }
}

TEST(other_json_is_named_and_stacks_with_brackets_are_no_json)
{
    assert_json_refused("{'snapshot':{'meta':{}},'nodes':[1,2]}", "V8 heap snapshot");
    assert_json_refused("{\n 'count': 5\n}", "this is JSON, but");
    assert_json_tree("{'a':1};[b] 3\n", "samples", "{\"a\":1}=0([b]=3)", NULL);
}

TEST(a_scan_ends_alike_in_one_piece_and_byte_by_byte)
{
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        char bytes[400] = "[[[[";
        for (size_t i = 4; i < sizeof bytes; i++)
            bytes[i] = "\\\"\"[]{},"[random_below(&seed, 8)];
        for (size_t i = 4; i < sizeof bytes; i++)
            if (random_below(&seed, bytes[i] == '\\' ? 20 : 3))
                bytes[i] = (char)(0x80 + random_below(&seed, 0x80));
        enum scan_goal goal = (enum scan_goal)(round % 3);
        struct json_scan whole = {0}, stepped = {0};
        enum scan_result result = json_scan(&whole, (struct span){bytes, sizeof bytes}, goal);
        enum scan_result expected = SCAN_RAN_OUT;
        for (size_t size = 1; size <= sizeof bytes && expected == SCAN_RAN_OUT; size++)
            expected = json_scan(&stepped, (struct span){bytes, size}, goal);
        if (result != expected || whole.at != stepped.at || whole.depth != stepped.depth ||
            whole.in_string != stepped.in_string)
            ck_abort_msg("round %d ends at %zu, not at %zu", round, whole.at, stepped.at);
    }
}
