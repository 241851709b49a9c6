#include "model/base/parallel.h"
#include "tests/unit/support.h"

static void assert_loads_as(const char *text, const char *tree)
{
    struct profile *profile = load_text(text);
    assert_tree(profile, "samples", tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

TEST(equal_stacks_add_up_in_any_order)
{
    assert_loads_as("a;b 1\nc 2\na;d 4\na;b 8\na 16\n", "a=16(b=9 d=4) c=2");
}

TEST(a_frame_that_extends_the_one_before_is_another_frame)
{
    assert_loads_as("a;b 1\na;bc;d 2\na;b;c 4\nab 8\n", "a=0(b=1(c=4) bc=0(d=2)) ab=8");
}

TEST(files_as_people_save_them_read_like_clean_ones)
{
    const char *tree = "a=0(b=1 c=2)";
    assert_loads_as("\xef\xbb\xbf"
                    "a;b 1\r\na;c 2\r\n",
                    tree);
    assert_loads_as("a;b\t1  \n\n  a;c   2", tree);
    assert_loads_as("My profile\n# interval: 100\na;b; 1\na;;c 2\n", tree);
}

TEST(a_semicolon_in_a_rust_array_type_does_not_split)
{
    assert_loads_as("f<[T; 3]>;g 1\nf<[T;x 2\nh]; i 4\n",
                    "f<[T; 3]>=0(g=1) f<[T=0(x=2) h]=0( i=4)");
}

TEST(an_empty_stack_is_cost_without_a_frame)
{
    struct profile *profile = load_text("a;b 1\n 12\n");
    ck_assert_int_eq(function_cost(profile, "samples", "[no frame]").self, 12);
    ck_assert_int_eq(grand_total(profile, "samples"), 13);
    profile_release(profile);
}

TEST(the_first_fraction_rescales_what_came_before)
{
    assert_loads_as("a;b 2\na;c 0.25\na;b 6.\n", "a=0(b=8000000 c=250000)");
    assert_loads_as("a;b 2.0\na;c 3.\n", "a=0(b=2 c=3)");
}

TEST(sites_belong_to_their_function)
{
    struct profile *profile =
        load_text("f (a (1).py:3);g+0x1F 1\nf (a (1).py:4);g+0x2 2\nf (a.c) 4\n");
    ck_assert_int_eq(function_cost(profile, "samples", "f").total, 3);
    ck_assert_int_eq(function_cost(profile, "samples", "g").self, 3);
    ck_assert_int_eq(function_cost(profile, "samples", "f (a.c)").self, 4);
    profile_release(profile);
}

TEST(two_weights_make_a_diff_unless_names_end_in_numbers)
{
    struct profile *diff = load_text("a;b 1 2\na;c 4 0\n");
    ck_assert(profile_is_diff(diff));
    ck_assert_int_eq(profile_metric(diff, 0)->grand_total[SIDE_OLD], 5);
    ck_assert_int_eq(profile_metric(diff, 0)->grand_total[SIDE_NEW], 2);
    profile_release(diff);
    assert_loads_as("a;worker 2 11\n", "a=0(worker 2=11)");
    assert_loads_as("f line 1;g line 3 7\nf line 2 5\n", "f line 1=0(g line 3=7) f line 2=5");
}

TEST(a_stack_without_a_weight_makes_the_profile_incomplete)
{
    struct profile *profile = load_text("a;b 1\na;c 2\na;d -3\na;e 12V.43\na;f 4\n");
    ck_assert_ptr_nonnull(
        strstr(profile->origin->incomplete, ":3: could not read this line of data (2 in all)"));
    ck_assert_int_eq(grand_total(profile, "samples"), 7);
    profile_release(profile);
}

TEST(ambiguous_and_oversized_weights_are_refused)
{
    assert_refused(SPAN("a;b 1\na;c 1,5\n"), ":2:5: the comma in the weight '1,5' is ambiguous");
    assert_refused(SPAN("a;b 9223372036854775808\n"),
                   ":1:5: the weight '9223372036854775808' overflows");
    assert_refused(SPAN("a;b 9223372036854775807\na;c 1\n"), ":2: the sum of 'samples' overflows");
    assert_refused(SPAN("a;b 9223372036854775\na;c 0.5\n"), ":2: the sum of 'samples' overflows");
}

TEST(lines_that_end_in_cr_alone_are_not_taken_for_one)
{
    assert_refused(SPAN("a;b 1\ra;c 2\r"), "lines end in CR without LF");
    assert_loads_as("a;b 1\r\n", "a=0(b=1)");
}

static struct buffer random_stacks(size_t size, uint64_t *lines)
{
    struct buffer text = {0};
    for (uint64_t seed = 1; text.size < size; ++*lines) {
        for (uint32_t depth = 1 + random_below(&seed, 9); depth; depth--)
            buffer_printf(&text, "function_%u%c", random_below(&seed, 4), depth > 1 ? ';' : ' ');
        buffer_printf(&text, "%u\n", random_below(&seed, 100));
    }
    return text;
}

TEST(any_number_of_threads_gives_the_same_tree)
{
    struct buffer text = random_stacks(5 << 20, &(uint64_t){0});
    buffer_add_text(&text, "late;fraction 0.5\n");
    profile_release(load_on_any_threads(buffer_span(&text)));
    buffer_free(&text);
}

TEST(an_error_in_a_later_part_has_its_line_in_the_file)
{
    uint64_t lines = 0;
    struct buffer text = random_stacks(4 << 20, &lines), expected = {0};
    buffer_add_text(&text, "a;b 1,5\n");
    buffer_printf(&expected, ":%llu:5: ", (unsigned long long)lines + 1);
    parallel_set_jobs(3);
    assert_refused(buffer_span(&text), buffer_text(&expected));
    buffer_free(&expected);
    buffer_free(&text);
}

TEST(a_dump_that_follows_many_stacks_is_not_added_to_them)
{
    struct buffer text = random_stacks(2 << 20, &(uint64_t){0});
    buffer_add_text(&text, " ==Time Profile==\n[0]global 5\n");
    assert_refused(buffer_span(&text), "choose with --loader hermes or --loader folded");
    buffer_free(&text);
}

TEST(perf_text_below_a_log_of_numbers_is_not_taken_for_stacks)
{
    struct buffer text = {0};
    for (int round = 0; round < 300; round++)
        buffer_printf(&text, "finished round %d\n", round);
    buffer_add_text(&text, "app 41 9.000250: 250000 cycles:\n\t10 work (/bin/app)\n\n");
    struct profile *profile = load_text(buffer_text(&text));
    ck_assert_int_eq(grand_total(profile, "cycles"), 250000);
    profile_release(profile);
    buffer_free(&text);
}

TEST(a_cut_within_a_first_frame_is_told_from_a_remark)
{
    const struct {
        const char *text;
        bool is_cut;
    } cases[] = {
        {"main;f 1\nidle 2\nma", true},      {"main;f 1\nidle 2\nidle ", true},
        {"run (a.py:3);f 1\nrun (a.", true}, {"main;f 1\nidle 2\nmade by hand", false},
        {"main;f 1\nidle 2\nmain\n", false},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct profile *profile = load_text(cases[i].text);
        ck_assert_int_eq(profile->origin->incomplete != NULL, cases[i].is_cut);
        profile_release(profile);
    }
}

TEST(every_prefix_is_safe)
{
    assert_prefixes_are_safe("folded/edge-cases.folded", 0);
    assert_prefixes_are_safe("folded/two-weights.folded", 0);
}
