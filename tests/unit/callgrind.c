#include "tests/unit/support.h"

static void assert_loads_as(const char *text, const char *metric, const char *tree)
{
    struct profile *profile = load_text(text);
    ck_assert_str_eq(profile->origin->format, "callgrind");
    assert_tree(profile, metric, tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

static void assert_incomplete(const char *text, const char *reason)
{
    struct profile *profile = load_text(text);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    ck_assert_msg(strstr(profile->origin->incomplete, reason), "%s", profile->origin->incomplete);
    profile_release(profile);
}

TEST(a_recording_has_the_values_that_its_lines_give)
{
    struct profile *profile = load_data("callgrind/ledger.callgrind");
    ck_assert_int_eq(grand_total(profile, "Ir"), 1280711);
    ck_assert_int_eq(function_cost(profile, "Ir", "parse_row").self, 320240 + 60);
    ck_assert_int_eq(function_cost(profile, "Ir", "parse_row").total, 1280620);
    ck_assert_int_eq(function_cost(profile, "calls", "checksum").self, 20);
    assert_tree(profile, "Ir",
                "0x000000000001ab70=0((below main)=0(__libc_start_main@@GLIBC_2.34=0("
                "(below main)=0(main=0(load_rows=91(parse_row=320300(checksum=960320)))))))");
    ck_assert(profile->origin->estimate);
    ck_assert_str_eq(profile->origin->version, "callgrind-3.19.0");
    profile_release(profile);
}

TEST(a_file_without_calls_is_no_estimate)
{
    struct profile *profile = load_data("callgrind/flat.cachegrind");
    assert_tree(profile, "Dr", "checksum=100 main=5");
    ck_assert(!profile->origin->estimate);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(positions_are_skipped_and_numbers_are_decimal_or_hex)
{
    assert_loads_as(
        "positions: instr line\nevents: A B\nfn=f\n0x10 3 010 0x10\n+2 * 1\n-0x1 -1 0 -4\n"
        "jcnd=1/1 +2 0\n* *\n",
        "B", "f=12");
    assert_loads_as("events: A\nfn=f\n1 010\n2 1000000000000000000\n", "A",
                    "f=1000000000000000010");
}

TEST(a_target_file_holds_for_one_call_and_defaults_to_the_inlined_file)
{
    assert_loads_as(
        "events: A\nfl=a.c\nfn=f\ncfi=b.c\ncfn=g\ncalls=1 1\n1 8\ncfn=h\ncalls=1 1\n1 4\n"
        "fi=c.h\n1 1\ncfn=i\ncalls=1 1\n1 2\nfn=h\n1 4\nfl=b.c\nfn=g\n1 8\n"
        "fl=c.h\nfn=i\n1 2\n",
        "A", "f=1(g=8 h=4 i=2)");
}

TEST(numbers_name_what_any_line_defined_last)
{
    assert_loads_as("events: A\nfn=(0) old\nfn=(0) f\njfn=(99999999999) (below main)\nfn=(0)\n1 1\n"
                    "fn=(99999999999)\n1 2\nfn=(anonymous)\n1 4\n",
                    "A", "f=1 (below main)=2 (anonymous)=4");
}

TEST(parts_add_up_by_the_name_of_the_event)
{
    const char *text = "events: A B\nfn=(1) f\n1 1 2\npart: 2\nevents: C B\nfn=(1)\n1 4 8\n";
    assert_loads_as(text, "A", "f=1");
    assert_loads_as(text, "B", "f=10");
}

TEST(a_call_counted_zero_times_is_still_a_call)
{
    assert_loads_as("events: A\nfn=f\ncfn=g\ncalls=0 1\n* 5\nfn=g\n1 5\n", "A", "f=0(g=5)");
}

TEST(an_event_named_calls_adds_up_like_any_other)
{
    assert_loads_as("events: calls\nfn=f\ncfn=g\ncalls=2 1\n1 5\nfn=g\n1 5\n", "calls-event",
                    "f=0(g=5)");
}

TEST(files_as_people_save_them_read_like_clean_ones)
{
    assert_loads_as("\xef\xbb\xbf"
                    "2 runs, the second:\r\n\r\nevents:\tA \r\n  fn=f \r\n1\t3\t\r\n# note\r\n2 4",
                    "A", "f=7");
}

TEST(bad_lines_are_refused_with_their_position)
{
    assert_refused(SPAN("events: A\nfn=f\n1 12x\n"), ":3:3: expected a whole number");
    assert_refused(SPAN("events: A\nfn=f\n1 2 3\n"), ":3:5: expected at most one cost");
    assert_refused(SPAN("events: A\nfn=f\n+x 2\n"), ":3:1: expected a position");
    assert_refused(SPAN("events: A\nfn=(3)\n1 2\n"), ":2:4: expected a name");
    assert_refused(SPAN("events: A\nfn=f\ncalls=1 1\n1 2\n"), ":3:1: expected a 'cfn='");
    assert_refused(SPAN("events: A\nfn=f\ncfn=g\ncalls=1 1\nfn=g\n"), ":5:1: expected the cost");
    assert_refused(SPAN("# callgrind format\nfn=f\n1 2\n"), ":2:1: expected an 'events:'");
    assert_refused(SPAN("version: 2\nevents: A\nfn=f\n1 2\n"), "version 2 of");
    assert_refused(SPAN("events: A\nfn=f\n1 9223372036854775807\n2 1\n"), ":4: the sum of 'A'");
    assert_refused(SPAN("events: A\nfn=f\n1 9223372036854775807\nfn=g\n2 1\n"), "overflows");
}

/* Enough lines for many batches, and for a second thread. */
static struct buffer repeated_calls(int count)
{
    struct buffer text = {0};
    buffer_add_text(&text, "events: A\nfn=(5000000000) main\n");
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "fn=(5000000000)\ncfn=(%d) f%d\ncalls=2 1\n1 3\nfn=(%d)\n1 3\n",
                      900 - i % 7, i % 7, 900 - i % 7);
    return text;
}

TEST(costs_add_up_across_batches_on_any_threads)
{
    struct buffer text = repeated_calls(35000);
    struct profile *profile = load_on_any_threads(buffer_span(&text));
    ck_assert_int_eq(function_cost(profile, "A", "main").total, 105000);
    ck_assert_int_eq(function_cost(profile, "A", "f6").self, 15000);
    ck_assert_int_eq(function_cost(profile, "calls", "f6").self, 10000);
    profile_release(profile);
    buffer_add_text(&text, "1 9223372036854775807\n1 x\n");
    assert_refused(buffer_span(&text), ":210003: the sum of 'A'");
    buffer_free(&text);
}

TEST(a_file_with_lines_missing_is_incomplete)
{
    assert_incomplete("creator: callgrind-3.19.0\nevents: A\nfn=f\n1 2\ntotals: 5\n",
                      "add up to 2, but this line says 5");
    assert_incomplete("events: A\nfn=f\n1 2\ncfn=g\ncalls=1 1\n", "before the cost of this call");
    assert_incomplete("events: A\nfn=f\n1 2\nfn=(3)", "the last line is cut short");
}

TEST(no_prefix_of_a_recording_passes_for_whole)
{
    struct buffer text = read_data("callgrind/ledger.callgrind");
    assert_prefixes_are_safe("callgrind/ledger.callgrind", text.size - 1);
    buffer_free(&text);
    assert_prefixes_are_safe("callgrind/flat.cachegrind", 0);
}

TEST(folded_stacks_that_mention_events_stay_folded)
{
    struct profile *profile = load_text("events:poll;read 3\nevents:poll;fn=x 4\n");
    ck_assert_str_eq(profile->origin->format, "folded");
    profile_release(profile);
}
