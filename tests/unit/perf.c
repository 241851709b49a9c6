#include "tests/unit/support.h"

#define HEADER "app 41 9.000250:        100 cycles: \n"
#define LEAF "\t            120b leaf+0x32 (/bin/app)\n"
#define MAIN "\t            15c0 main+0x8f (/bin/app)\n"
#define SAMPLE HEADER LEAF MAIN "\n"

static void assert_loads_as(const char *text, const char *metric, const char *tree)
{
    struct profile *profile = load_text(text);
    ck_assert_str_eq(profile->origin->format, "perf");
    assert_tree(profile, metric, tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

static void assert_incomplete(const char *text, int64_t samples, const char *reason)
{
    struct profile *profile = load_text(text);
    ck_assert_int_eq(grand_total(profile, "samples"), samples);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    ck_assert_ptr_nonnull(strstr(profile->origin->incomplete, reason));
    profile_release(profile);
}

/* Asserts each frame of the tree, as "NAME FILE:LINE MODULE+OFFSET". */
static void assert_frames(const char *text, const char *expected)
{
    struct profile *profile = load_text(text);
    const struct symbols *symbols = profile->symbols;
    struct buffer found = {0};
    for (node_id node = 1; node < profile->stacks.count; node++) {
        frame_id frame = profile->stacks.nodes[node].frame;
        struct function_spec function =
            symbols_function_spec(symbols, node_function(profile, node));
        buffer_printf(&found, "%s%s %s:%u %s+%llx", node > 1 ? "|" : "", function.name.data,
                      function.file.data, frame_line(symbols, frame), function.module.data,
                      (unsigned long long)symbols_site_spec(symbols, frame).offset);
    }
    ck_assert_str_eq(buffer_text(&found), expected);
    buffer_free(&found);
    profile_release(profile);
}

TEST(a_comm_may_look_like_the_columns_after_it)
{
    assert_loads_as("io:[2] 7 24/25 [001] 1.000001: 5 cycles:\n" LEAF "\n"
                    "dd -1 1.000000002: 7 cycles:\n" LEAF "#1 3 1.000003: 9 cycles:\n\n",
                    "cycles", "io:[2] 7=0(leaf=5) dd=0(leaf=7) #1=9");
}

TEST(without_a_time_only_a_wide_number_is_a_period)
{
    assert_loads_as("gc 2 19983 cycles:\nffffffff8103d0ca native ([kernel.kallsyms])\n", "cycles",
                    "gc 2=0(native=1)");
    assert_loads_as("gc 19983     250000 cycles:\n" LEAF, "cycles", "gc=0(leaf=250000)");
}

TEST(columns_may_be_left_out)
{
    assert_loads_as("app 41 9.000250:\n\t            120b f(int)\n\n", "samples",
                    "app=0(f(int)=1)");
    assert_loads_as("app 41 9.000250:        300 \n" LEAF, "period", "app=0(leaf=300)");
}

TEST(without_call_chains_the_frame_is_in_the_header)
{
    assert_loads_as("  app 41 9.000250: 5 cycles:      55e26df0b20b f+0x32 (/bin/app)\n"
                    "  app 41 9.000251: sched:wake: 12 pid=3 ffffffff810275f1 g ([kernel])\n"
                    "  app 41 9.000252: sched:wake: 12 pid=3\n",
                    "samples", "app=1(f=1 g=1)");
}

TEST(a_frame_in_the_header_needs_no_module_and_follows_a_data_address)
{
    assert_loads_as("app 41 9.000250:            401234 add\n", "samples", "app=0(add=1)");
    assert_loads_as("app 41 9.000250: 1 page-faults:     7f0000001000 table (/bin/app)"
                    "           401234 fill+0x4 (/bin/app)\n",
                    "samples", "app=0(fill=1)");
}

TEST(lines_that_end_in_cr_are_not_read_as_one_sample)
{
    assert_refused(SPAN("a 1 1.000001: 5 e: 10 f (/a)\ra 1 1.000002: 5 e: 10 f (/a)\r"), "CR");
}

TEST(each_event_is_a_metric_and_the_most_sampled_is_the_default)
{
    struct profile *profile = load_text("a 1 1.000001: 900 cpu-clock:u:\n" LEAF
                                        "\na 1 1.000002: 2 page-faults/period=2/:\n" LEAF
                                        "\na 1 1.000003: 3 page-faults/period=2/:\n" LEAF "\n");
    const struct metric *clock =
        profile_metric(profile, metrics_find(&profile->metrics, "cpu-clock"));
    const struct metric *faults = profile_metric(profile, profile->metrics.default_id);
    ck_assert_str_eq(clock->name, "cpu-clock:u");
    ck_assert(clock->unit == UNIT_NANOSECONDS && faults->unit == UNIT_COUNT);
    ck_assert_str_eq(faults->family, "page-faults");
    ck_assert_int_eq(clock->grand_total[SIDE_NEW], 900);
    ck_assert_int_eq(faults->grand_total[SIDE_NEW], 5);
    ck_assert_int_eq(clock->sample_count[SIDE_NEW], 1);
    ck_assert_int_eq(faults->sample_count[SIDE_NEW], 2);
    ck_assert_int_eq(profile_metric(profile, 0)->sample_count[SIDE_NEW], 3);
    profile_release(profile);
}

TEST(a_clock_without_periods_is_no_time)
{
    struct profile *profile = load_text("app 41 9.000250: cpu-clock:\n" LEAF);
    ck_assert_uint_eq(metrics_time(&profile->metrics, profile->metrics.default_id), NO_METRIC);
    profile_release(profile);
}

TEST(names_keep_their_parentheses_and_modules_lose_what_belongs_to_a_run)
{
    assert_frames(HEADER "\t    7f00003fb98a (anonymous namespace)::f+0x25 (/bin/x (deleted))\n"
                         "\t    7f00003fb98b Lorg/Y;.call(LZ;)V+0x1 (/tmp/perf-77.map)\n"
                         "\t    7f00003fb98c [unknown] (/lib/libz.so)\n"
                         "\t               0 [unknown] ([unknown])\n"
                         "\t             d70 _start+0xffff018fd5dce000 ([JIT app cache])\n",
                  "_start :0 [JIT app cache]+0|[unknown] :0 +0|[libz.so] :0 /lib/libz.so+0|"
                  "Lorg/Y;.call(LZ;)V :0 [jit]+1|(anonymous namespace)::f :0 /bin/x+25");
}

TEST(an_address_need_not_be_padded)
{
    assert_loads_as(HEADER "\t120b eleven_long (/a)\n\t15c0 main (/a)\n", "samples",
                    "app=0(main=0(eleven_long=1))");
}

TEST(addresses_do_not_tell_frames_apart_but_offsets_do)
{
    assert_loads_as(HEADER "\t    7f0000000010 f+0x10 (/a)\n\n" HEADER
                           "\t    7e0000000010 f+0x10 (/a)\n\n" HEADER
                           "\t    7e0000000011 f+0x11 (/a)\n\n",
                    "samples", "app=0(f=2 f=1)");
}

#ifdef WITH_SYMBOLS
TEST(mangled_names_are_demangled)
{
    assert_loads_as(HEADER "\t             63c _Z4betav+0x1 (/a)\n", "samples", "app=0(beta()=1)");
}
#endif

TEST(an_inlined_function_is_in_the_module_of_its_host)
{
    assert_frames(HEADER "\t              10 inner+0x4 (inlined)\n"
                         "\t              10 host+0x4 (/a)\n"
                         "\t              20 orphan+0x8 (inlined)\n"
                         "\t              30 _start+0x9 (/b)\n",
                  "_start :0 /b+9|orphan :0 +8|host :0 /a+4|inner :0 /a+4");
}

TEST(source_lines_do_not_split_a_function)
{
    assert_frames(HEADER "\t              90 f+0x80 (/a)\n  vector.h:700\n\n" HEADER
                         "\t              14 f+0x4 (/a)\n  f.c:12\n\n" HEADER
                         "\t              18 f+0x8 (/a)\n  a[18]\n\n",
                  "f f.c:700 /a+80|f f.c:12 /a+4|f f.c:0 /a+8");
}

TEST(files_as_people_save_them_read_like_clean_ones)
{
    const char *tree = "app=0(main=0(leaf=200))";
    assert_loads_as("Run 2 results:\n# note\n\n" SAMPLE "12 out of order events recorded.\n" HEADER
                    "    120b leaf+0x32 (/bin/app)  \r\n15c0 main+0x8f (/bin/app)",
                    "cycles", tree);
    assert_loads_as(SAMPLE "17.000001: a line of the program's own\n" SAMPLE, "cycles", tree);
}

TEST(lost_records_make_the_profile_incomplete)
{
    assert_incomplete(SAMPLE "app 41 9.000251: PERF_RECORD_LOST lost 12\n", 1, ":5: perf lost");
    assert_incomplete("Processed 9 events and lost 2 chunks!\n" SAMPLE, 1, ":1: perf lost");
    assert_incomplete(SAMPLE LEAF MAIN "\n" SAMPLE, 2, ":5: could not read");
}

TEST(a_sample_cut_in_any_line_is_left_out)
{
    for (size_t size = strlen(SAMPLE) + 1; size < strlen(SAMPLE HEADER LEAF MAIN); size++) {
        char *text = span_copy(span_first(SPAN(SAMPLE SAMPLE), size));
        bool ends_a_frame = text[size - 1] == ')' || text[size - 2] == ')';
        if (!ends_a_frame || text[size - 1] == '\t')
            assert_incomplete(text, 1, "cut short");
        free(text);
    }
}

TEST(overflow_is_an_error_with_its_line)
{
    assert_refused(SPAN("a 1 1.000001: 9223372036854775808 cycles:\n" LEAF), ":1:15: the period");
    assert_refused(SPAN(SAMPLE "a 1 1.000001: 9223372036854775807 cycles:\n" LEAF),
                   ":5: the sum of 'cycles' overflows");
}

TEST(collapsed_stacks_with_names_like_headers_are_not_taken)
{
    struct profile *profile = load_text("app 41 9.000250: cycles: x;main 5\nabc f (/a);g 7\n");
    ck_assert_str_eq(profile->origin->format, "folded");
    profile_release(profile);
}

TEST(recorded_files_load_and_their_prefixes_are_safe)
{
    static const struct {
        const char *name;
        int64_t samples;
    } files[] = {
        {"perf/threads.txt", 6},       {"perf/dwarf-inlined.txt", 4},
        {"perf/dwarf-srcline.txt", 3}, {"perf/header-pid-cpu-ns.txt", 2},
        {"perf/no-callchain.txt", 5},  {"perf/side-band-records.txt", 2},
        {"perf/tracepoint.txt", 2},
    };
    for (size_t i = 0; i < ARRAY_LEN(files); i++) {
        struct profile *profile = load_data(files[i].name);
        ck_assert_int_eq(grand_total(profile, "samples"), files[i].samples);
        ck_assert(!profile->origin->incomplete && !profile->origin->warnings.count);
        profile_release(profile);
        assert_prefixes_are_safe(files[i].name, 0);
    }
}

TEST(any_number_of_threads_gives_the_same_tree)
{
    struct buffer text = {0};
    int64_t samples = 0;
    for (uint64_t seed = 1; text.size < 4 << 20; samples++) {
        buffer_printf(&text, "t%u 1 1.000001: 3 e%u:\n", random_below(&seed, 3),
                      random_below(&seed, 2));
        for (uint32_t depth = random_below(&seed, 90); depth; depth--)
            buffer_printf(&text, "\t%16x f%u+0x1 (/a)\n", depth, random_below(&seed, 3));
        buffer_add_text(&text, random_below(&seed, 2) ? "\n" : "");
    }
    buffer_add_char(&text, '\n');
    struct profile *profile = load_on_any_threads(buffer_span(&text));
    ck_assert_int_eq(grand_total(profile, "e0") + grand_total(profile, "e1"), 3 * samples);
    profile_release(profile);
    buffer_free(&text);
}

TEST(a_last_source_line_needs_no_newline)
{
    struct profile *profile = load_text(SAMPLE HEADER LEAF MAIN "  app.c:12");
    ck_assert_ptr_null(profile->origin->incomplete);
    ck_assert_int_eq(grand_total(profile, "samples"), 2);
    profile_release(profile);
}
