#include "tests/unit/json_support.h"

#define EVENT(phase, name, time) "{'pid':1,'ph':'" #phase "','name':'" #name "','ts':" #time "},"
#define CALL(name, time, length)                                                                   \
    "{'pid':1,'ph':'X','name':'" #name "','ts':" #time ",'dur':" #length "},"

static void assert_calls(const char *events, const char *tree)
{
    struct buffer json = {0}, expected = {0};
    buffer_printf(&json, "[%s", events);
    buffer_printf(&expected, "thread (1/1)=0(%s)", tree);
    assert_json_tree(buffer_text(&json), "time", buffer_text(&expected), NULL);
    buffer_free(&json);
    buffer_free(&expected);
}

TEST(each_call_is_a_node_and_the_sums_of_clang_are_left_out)
{
    const char *file = "trace-event/object.json";
    assert_data_tree(file, "time",
                     "clang: main (1/1)=0(Compile=3500(Parse: a.h=3000 Parse: b.h=2500))");
    assert_data_tree(file, "calls", "clang: main (1/1)=0(Compile=1(Parse: a.h=1 Parse: b.h=1))");
    assert_calls(CALL(Total cost, 0, 1), "Total cost=1000");
}

TEST(a_detail_names_a_call_only_in_the_traces_of_llvm)
{
    assert_calls("{'ph':'X','pid':1,'ts':0,'dur':1,'name':'a','args':{'detail':'x'}}," EVENT(
                     B, b, 1) EVENT(E, b, 2),
                 "a=1000 b=1000");
}

#define HEADER(file, start, end)                                                                   \
    "{'ph':'b','pid':1,'cat':'Source','name':'Source','ts':" #start ",'args':{'detail':'" #file    \
    "'}},"                                                                                         \
    "{'ph':'e','pid':1,'cat':'Source','name':'Source','ts':" #end "},"

TEST(a_header_ends_with_the_declaration_that_the_parser_is_in)
{
    assert_calls(HEADER(x, 10, 48) HEADER(y, 49, 70) CALL(decl, 20, 30) CALL(all, 0, 100),
                 "all=40000(Source: x=10000(decl=30000) Source: y=20000)");
}

TEST(a_bare_array_may_be_unfinished_but_an_event_may_not)
{
    assert_data_tree("trace-event/unfinished.json", "time", "thread (7/7)=0(main=8000(read=2000))");
    assert_calls("{'pid':1,'ph':'X','ts':0,'dur':1}\n", "(unnamed)=1000");
    assert_json_tree("[" CALL(a, 0, 1) "{'ph':'X'", "time", "thread (1/1)=0(a=1000)", "cut short");
}

TEST(events_are_sorted_and_ties_keep_their_order)
{
    assert_calls(EVENT(E, b, 5) EVENT(B, a, 0) EVENT(E, a, 2) EVENT(B, b, 2), "a=2000 b=3000");
    assert_calls(EVENT(B, a, 0) EVENT(B, b, 1) EVENT(E, b, 1) EVENT(E, a, 1), "a=1000(b=0)");
    assert_calls(CALL(a, 0, 2) EVENT(B, b, 0) EVENT(E, b, 2) CALL(c, 0, 3), "c=1000(a=0(b=2000))");
}

TEST(events_without_partners_lose_no_time)
{
    assert_calls(EVENT(E, a, 0) EVENT(B, a, 1) EVENT(E, schedule, 2) EVENT(E, a, 4), "a=3000");
    assert_calls(EVENT(B, a, 1) CALL(b, 2, 3) EVENT(X, c, 3), "a=1000(b=3000)");
}

TEST(a_call_is_cut_only_where_rounding_explains_it)
{
    assert_calls(CALL(a, 0, 4) CALL(b, 3, 5), "a=4000 b=5000");
    assert_calls(CALL(a, 0, 4) CALL(b, 3, 2), "a=3000(b=1000)");
}

TEST(times_since_1970_keep_their_nanoseconds)
{
    assert_calls(EVENT(B, a, 1700000000000000.001) EVENT(E, a, '1700000000000000.0036'), "a=3");
    assert_json_refused("[" CALL(a, 9e15, 9e15), "2^63");
    assert_json_refused("[" EVENT(B, a, -9e15) EVENT(E, a, 9e15), "2^63");
}

TEST(threads_nest_apart)
{
    assert_json_tree("[{'ph':'X','pid':1,'tid':'io','ts':1,'dur':1,'name':'b'}," CALL(a, 0, 4),
                     "time", "thread (1/io)=0(b=1000) thread (1/1)=0(a=4000)", NULL);
}

TEST(an_embedded_profile_has_metrics_of_its_own)
{
    const char *file = "trace-event/devtools.json";
    assert_data_tree(file, "time", "thread (1/2)=0(RunTask=50000 tick=0(draw=0))");
    assert_data_tree(file, "js-time", "thread (1/2)=0(RunTask=0 tick=10000(draw=20000))");
    assert_json_tree(
        "[{'ph':'I','name':'CpuProfile','pid':1,'args':{'data':{'cpuProfile':{'nodes':"
        "[{'id':1,'callFrame':{'functionName':'f'}}],'samples':[1,1],'timeDeltas':[1,2]}}}}]",
        "js-time", "thread (1/1)=0(f=2000)", NULL);
}

TEST(a_trace_with_calls_is_not_taken_for_hermes)
{
    assert_json_tree("{'stackFrames':{},'samples':[],'traceEvents':[" CALL(a, 0, 0.5) "]}", "time",
                     "thread (1/1)=0(a=500)", NULL);
}

TEST(no_cut_passes_for_whole)
{
    assert_cuts_are_noticed("trace-event/object.json");
    assert_cuts_are_noticed("trace-event/devtools.json");
    assert_prefixes_are_safe("trace-event/unfinished.json", 0);
}

enum { TRACE_LENGTH = 60, TRACE_NAMES = 3 };

/* What runs in each microsecond of a thread, and how many calls of each name start in it. */
struct truth {
    struct buffer json;
    int innermost[TRACE_LENGTH];
    int starts[TRACE_LENGTH][TRACE_NAMES];
};

/* Later calls lie within earlier ones or beside them, so each is the innermost where it runs. */
static void add_random_calls(struct truth *truth, uint64_t *seed, int thread)
{
    int owners[TRACE_LENGTH] = {0};
    for (int call = 1; call < 25; call++) {
        int start = call == 1 ? 0 : (int)random_below(seed, TRACE_LENGTH), end = start + 1;
        int name = (int)random_below(seed, TRACE_NAMES);
        while (end < TRACE_LENGTH && owners[end] == owners[start] &&
               (call == 1 || random_below(seed, 8)))
            end++;
        for (int time = start; time < end; time++) {
            owners[time] = call;
            truth->innermost[time] = name;
        }
        truth->starts[start][name]++;
        buffer_printf(&truth->json,
                      "{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"name\":\"f%d\",\"ts\":%d,\"dur\":%d},",
                      thread, name, 500 + start, end - start);
    }
}

static void check_range(const struct profile *whole, const struct truth *threads, int from, int to)
{
    struct selection selection = {
        {{{true, {from * 1000, UNIT_NANOSECONDS}, {to * 1000, UNIT_NANOSECONDS}, true}}}};
    struct profile *part = profile_select(whole->recording, &selection, NULL, &(struct error){0});
    for (int name = 0; name < TRACE_NAMES; name++) {
        int64_t self = 0, calls = 0;
        for (int i = 2 * from; i < 2 * to; i++) {
            self += threads[i % 2].innermost[i / 2] == name ? 1000 : 0;
            calls += threads[i % 2].starts[i / 2][name];
        }
        const char function[] = {'f', (char)('0' + name), '\0'};
        ck_assert_int_eq(function_cost(part, "time", function).self, self);
        ck_assert_int_eq(function_cost(part, "calls", function).self, calls);
    }
    profile_release(part);
}

TEST(a_range_has_the_time_inside_it_and_the_calls_that_start_there)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round << 32;
        struct truth threads[2] = {0};
        buffer_add_char(&threads[0].json, '[');
        for (int thread = 0; thread < 2; thread++)
            add_random_calls(&threads[thread], &seed, thread);
        buffer_add(&threads[0].json, buffer_span(&threads[1].json));
        struct profile *whole = load_text(buffer_text(&threads[0].json));
        int from = (int)random_below(&seed, TRACE_LENGTH);
        check_range(whole, threads, 0, TRACE_LENGTH);
        check_range(whole, threads, from,
                    from + 1 + (int)random_below(&seed, (uint32_t)(TRACE_LENGTH - from)));
        profile_release(whole);
        buffer_free(&threads[0].json);
        buffer_free(&threads[1].json);
    }
}
