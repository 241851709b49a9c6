#include "tests/unit/support.h"

/* Python's marshal encoding. Times are whole seconds, which the format allows. */
#define INT(byte) "i" byte "\0\0\0"
#define KEY(name) ")\3z\4a.py" INT("\1") "z\1" name
#define ENTRY(primitive, all, self, total) ")\5" INT(primitive) INT(all) INT(self) INT(total) "{"
#define CALLS(count, total) ")\4" INT(count) INT(count) INT("\0") INT(total)
#define LEAF(seconds) ENTRY("\1", "\1", seconds, seconds) "0"

#define SECOND INT64_C(1000000000)

static struct profile *load_marshal(struct span bytes)
{
    struct error error = {0};
    struct profile *profile = load_bytes(bytes, NULL, &error);
    ck_assert_msg(profile, "%s", error.message);
    return profile;
}

static void assert_seconds(const struct profile *profile, const char *function, int self, int total)
{
    ck_assert_int_eq(function_cost(profile, "time", function).self, self * SECOND);
    ck_assert_int_eq(function_cost(profile, "time", function).total, total * SECOND);
}

/* The values are those that Python's pstats module prints. */
TEST(totals_within_a_cycle_are_those_of_the_file)
{
    struct profile *profile = load_data("pstats/small.prof");
    ck_assert_int_eq(grand_total(profile, "time"), 20091);
    ck_assert_int_eq(function_cost(profile, "time", "is_even").total, 19880);
    ck_assert_int_eq(function_cost(profile, "time", "is_odd").total, 11427);
    ck_assert_int_eq(function_cost(profile, "time", "is_odd").self, 1681);
    ck_assert_int_eq(function_cost(profile, "calls", "is_odd").self, 3);
    profile_release(profile);
}

TEST(a_root_is_what_has_more_calls_than_its_callers_made)
{
    struct profile *profile = load_marshal(
        SPAN("{" KEY("g") ENTRY("\1", "\1", "\2", "\5") KEY("f") CALLS("\1", "\5") "0" KEY("f")
                 ENTRY("\1", "\2", "\4", "\6") KEY("g") CALLS("\1", "\3") "00"));
    assert_tree(profile, NULL, "f=4000000000(g=2000000000)");
    profile_release(profile);
}

TEST(a_caller_without_an_entry_has_no_self_time)
{
    struct profile *profile = load_marshal(
        SPAN("{" KEY("g") ENTRY("\1", "\1", "\2", "\2") KEY("f") CALLS("\1", "\2") "00"));
    assert_tree(profile, NULL, "f=0(g=2000000000)");
    assert_seconds(profile, "f", 0, 2);
    profile_release(profile);
}

TEST(totals_without_callers_make_the_tree_an_estimate)
{
    struct profile *profile =
        load_marshal(SPAN("{" KEY("f") ENTRY("\1", "\1", "\1", "\3") "0" KEY("g") LEAF("\2") "0"));
    assert_seconds(profile, "f", 1, 3);
    ck_assert(profile->origin->estimate);
    profile_release(profile);
}

TEST(callers_that_have_only_counts_share_the_time)
{
    struct profile *profile = load_marshal(SPAN(
        "{)\3z\7profile" INT("\0") "z\10profiler" ENTRY("\0", "\0", "\0", "\0") "0" KEY("a")
            ENTRY("\1", "\1", "\0", "\6") "0" KEY("b") ENTRY("\1", "\1", "\0", "\2") "0" KEY("f")
                ENTRY("\4", "\4", "\10", "\10") KEY("a") INT("\3") KEY("b") INT("\1") "00"));
    assert_tree(profile, NULL, "a=0(f=6000000000) b=0(f=2000000000)");
    profile_release(profile);
}

#define UNKNOWN "i\377\377\377\377"

/* f runs for 4 s, and 3 s of that in a call of itself. */
TEST(a_file_of_pyinstrument_has_no_calls_and_counts_recursion_again)
{
    struct profile *profile = load_marshal(SPAN("{" KEY("f") ")\5" UNKNOWN UNKNOWN INT("\4") INT(
        "\7") "{" KEY("f") ")\4" UNKNOWN UNKNOWN INT("\3") INT("\3") "00"));
    assert_seconds(profile, "f", 4, 4);
    ck_assert_uint_eq(profile->metrics.count, 1);
    profile_release(profile);
}

TEST(built_ins_lose_their_address_and_add_up)
{
    struct profile *profile = load_marshal(SPAN("{)\3z\1~" INT("\0") "z\13<f at 0x1a>" LEAF(
        "\2") ")\3z\1~" INT("\0") "z\13<f at 0x2b>" LEAF("\3") "0"));
    assert_tree(profile, NULL, "<f>=5000000000");
    assert_seconds(profile, "<f>", 5, 5);
    profile_release(profile);
}

TEST(python_2_shares_strings_and_has_long_integers)
{
    struct profile *profile = load_marshal(SPAN("{(\3\0\0\0t\1\0\0\0f" INT(
        "\1") "R\0\0\0\0(\5\0\0\0" INT("\1") "l\2\0\0\0\1\0\2\0"
                                             "I\3\0\0\0\0\0\0\0" INT("\3") "{00"));
    assert_seconds(profile, "f", 3, 3);
    ck_assert_int_eq(grand_total(profile, "calls"), 1 + 2 * 32768);
    profile_release(profile);
}

TEST(the_lines_of_a_sampled_function_add_up)
{
    struct profile *profile = load_data("pstats/sampling-3.15.prof");
    ck_assert_int_eq(grand_total(profile, "samples"), 2450);
    ck_assert_int_eq(function_cost(profile, "samples", "main").self, 155 + 2 + 3);
    ck_assert_int_eq(function_cost(profile, "samples", "main").total, 2069 + 205 + 122 + 45);
    ck_assert_int_eq(function_cost(profile, "time", "fib").total, 40000000);
    profile_release(profile);
}

TEST(a_sampled_file_that_has_lost_its_mark_is_still_sampled)
{
    struct buffer bytes = read_data("pstats/sampling-3.15.prof");
    struct profile *profile = load_marshal(span_first(buffer_span(&bytes), bytes.size - 5));
    ck_assert_int_eq(grand_total(profile, "samples"), 2450);
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    profile_release(profile);
    buffer_free(&bytes);
}

TEST(damage_is_refused_with_its_offset)
{
    assert_refused(SPAN("{)\3r\0\0\0\0"), "byte 8: found a reference to object 0");
    assert_refused(SPAN("{\251\3r\0\0\0\0"), "unfinished object");
    assert_refused(SPAN("{)\3)\0"), "nested");
    assert_refused(SPAN("{)\3["), "byte 4: expected a Python object, found the type 0x5b");
    assert_refused(SPAN("{)\3NNN"), "expected a function");
    assert_refused(SPAN("{" KEY("f") "N"), "two counts, two times and callers");
    assert_refused(SPAN("{" KEY("f") ")\5i\376\377\377\377NNN{"), "a count of 0 or more");
    assert_refused(SPAN("{" KEY("f") ")\5NNg\0\0\0\0\0\0\360\177"), "not a finite number");
    assert_refused(SPAN("{" KEY("f") ")\5" INT("\1") INT("\1") "I\0\0\0\0\0\1\0\0N{"), "overflows");
    struct buffer bytes = read_data("pstats/profile-code-object.prof");
    assert_refused(buffer_span(&bytes), "python -m cProfile");
    buffer_free(&bytes);
}

TEST(a_second_profile_in_the_file_is_not_passed_over_in_silence)
{
    struct profile *profile =
        load_marshal(SPAN("{" KEY("f") LEAF("\1") "0{" KEY("g") LEAF("\1") "0"));
    ck_assert_ptr_nonnull(profile->origin->incomplete);
    profile_release(profile);
}

TEST(no_prefix_passes_for_whole)
{
    assert_prefixes_are_safe("pstats/small.prof", SIZE_MAX);
    assert_prefixes_are_safe("pstats/sampling-3.15.prof", SIZE_MAX);
}
