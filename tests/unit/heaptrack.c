#include "loaders/formats/heaptrack/suppressions.h"
#include "tests/unit/support.h"

#define START "v 10400 3\ns 1 m\ns 1 f\ni 10 1 2\nt 1 0\n"
#define END "# strings: 2\n# ips: 1\n"

/* fill holds 200 bytes and cache 5. fill frees its own, and libz then reaches the same peak. */
TEST(a_recording_gives_every_metric)
{
    struct profile *profile = load_data("heaptrack/shop.txt");
    assert_tree(profile, NULL, "main=0(fill=0(grab=200) [libz.so]=0 cache=5)");
    ck_assert_int_eq(function_cost(profile, "alloc-count", "grab").self, 3);
    ck_assert_int_eq(function_cost(profile, "alloc-bytes", "main").total, 505);
    ck_assert_int_eq(grand_total(profile, "alloc-bytes"), 512);
    ck_assert_int_eq(grand_total(profile, "leaked-bytes"), 107);
    ck_assert_int_eq(function_cost(profile, "leaked-bytes", "cache").self, 0);
    ck_assert_int_eq(grand_total(profile, "temp-count"), 1);
    ck_assert_int_eq(function_cost(profile, "temp-count", "[libz.so]").self, 1);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(version_2_has_no_lengths)
{
    struct profile *profile = load_text("v 10200 2\ns m\ns 1 f\ni 10 1 2\nt 1 0\na 9 1\n+ 0\n" END);
    assert_tree(profile, NULL, "1 f=9");
    profile_release(profile);
}

TEST(a_function_stays_one_when_its_lines_are_in_several_files)
{
    struct profile *profile =
        load_text("v 10400 3\ns 1 m\ns 1 f\ns 3 f.c\ns 3 g.h\ni 10 1 2 3 1\ni 20 1 2 4 1\n"
                  "t 1 0\nt 2 1\na 9 2\n+ 0\n" END);
    ck_assert_int_eq(function_cost(profile, "peak-bytes", "f").total, 9);
    profile_release(profile);
}

TEST(a_command_may_span_lines)
{
    struct profile *profile =
        load_text("v 10400 3\nX python3 -c x = 1\na = 2\nimport b\nI 1000 20\n"
                  "a 9 0\n+ 0\n" END);
    ck_assert_int_eq(grand_total(profile, "peak-bytes"), 9);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(a_last_line_that_may_have_lost_digits_is_left_out)
{
    struct profile *profile = load_text(START "a 9 1\n+ 0\n+ 0");
    ck_assert_int_eq(grand_total(profile, "alloc-count"), 1);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    profile_release(profile);
}

TEST(damage_is_refused_with_its_position)
{
    assert_refused(SPAN(START "t 2 0\n"), "6:3: expected an address index below 2");
    assert_refused(SPAN(START "t 1 2\n"), "6:5: expected a stack index below 2");
    assert_refused(SPAN(START "i 10 1 3\n"), "6:8: expected a string index below 3");
    assert_refused(SPAN(START "+ 0\n"), "6:3: expected an allocation index");
    assert_refused(SPAN(START "a 1x 1\n"), "6:3: expected a size in hexadecimal, found '1x'");
    assert_refused(SPAN(START "a 10000000000000001 1\n"), "6:3: expected a size");
    assert_refused(SPAN(START "a 1 1 1\n"), "6:7: expected the end of the line");
    assert_refused(SPAN(START "s 5 abc\n"), "6:5: expected a text of 5 bytes, found 3");
    assert_refused(SPAN(START "a 1 1\n- 0\nR 1\n"), "7: this frees a block that is not");
    assert_refused(SPAN(START "a 4000000000000000 1\n+ 0\n- 0\n+ 0\n"), "9: the sum of");
    assert_refused(SPAN(START END START END), "8:1: a second recording");
    assert_refused(SPAN("v 10400 3\nx 2 /a\n"), "heaptrack_interpret");
    assert_refused(SPAN("v 10900 4\n"), "version 4");
}

static bool suppresses(const char *pattern, const char *text)
{
    struct suppressions suppressions = suppressions_new();
    suppressions_add(&suppressions, span_of(pattern));
    bool matches = suppressions_match(&suppressions, span_of(text));
    suppressions_free(&suppressions);
    return matches;
}

TEST(suppressions_are_substrings_with_wildcards_and_anchors)
{
    ck_assert(suppresses("bc", "abcd") && !suppresses("cb", "abcd"));
    ck_assert(suppresses("^ab", "abcd") && !suppresses("^bc", "abcd"));
    ck_assert(suppresses("ab$", "abab") && !suppresses("bc$", "abcd"));
    ck_assert(suppresses("^abcd$", "abcd") && !suppresses("^ab$", "abab"));
    ck_assert(suppresses("a*d", "abcd") && !suppresses("d*a", "abcd"));
    ck_assert(suppresses("^*c*$", "abcd") && !suppresses("^ab*bc$", "abc"));
    ck_assert(suppresses("", "dl_open_worker_begin") && !suppresses("", "abcd"));
}

/* A part of the first line, such as "v 104", is a whole file of collapsed stacks. */
TEST(no_prefix_passes_for_whole)
{
    assert_prefixes_are_safe("heaptrack/shop.txt", 0);
    struct buffer text = read_data("heaptrack/shop.txt");
    for (size_t size = strlen("v 10400 3"); size < text.size - strlen(" 5\n"); size++) {
        struct profile *profile =
            load_bytes(span_first(buffer_span(&text), size), NULL, &(struct error){0});
        ck_assert_msg(profile && profile->origin->incomplete, "cut at %zu", size);
        profile_release(profile);
    }
    buffer_free(&text);
}
