#include "tests/unit/support.h"

#define TIMES " ==Time Profile==\n[0]a 1\n[0]a;[1]b 2\n"
#define COUNTS "==Opcode Profile==\n[0]a 10\n[0]a;[1]b 20\n"
#define PEAK "\nPeak stack usage: 9\n"
#define OPCODES "Opcodes sorted by total time:\n==Opcode==  ==Time Spent==  ==Frequency==\n"
#define NATIVE "Native call base offset 4base\nNative call stats\n"

static void assert_dump(const char *text, const char *metric, const char *tree, bool is_whole)
{
    struct profile *profile = load_text(text);
    ck_assert_str_eq(profile->origin->format, "hermes");
    assert_tree(profile, metric, tree);
    ck_assert_int_eq(!profile->origin->incomplete, is_whole);
    profile_release(profile);
}

TEST(two_blocks_make_one_tree_and_earlier_output_is_no_data)
{
    const char *text = "[0]a;[7]looks 5\nx;y 3\n" TIMES COUNTS PEAK;
    assert_dump(text, "cycles", "a=1(b=2)", true);
    assert_dump(text, "opcodes", "a=10(b=20)", true);
}

TEST(a_frame_ends_only_before_an_id)
{
    assert_dump("==Opcode Profile==\n[0]a 1\n[0]a;[1]x;[y] 404 2\n[0]a;[12] 3\n[0]a;b 4\n",
                "opcodes", "a=1(x;[y] 404=2 (anonymous)=3) a;b=4", true);
}

TEST(namesakes_stay_apart_by_id)
{
    assert_dump("==Opcode Profile==\n[1]init 1\n[2]init 2\n", "opcodes", "init=1 init=2", true);
}

TEST(the_last_of_repeated_dumps_is_taken_and_earlier_faults_are_forgotten)
{
    assert_dump(" ==Time Profile==\n[0]old 99999999999999999999\n" COUNTS PEAK TIMES COUNTS PEAK,
                "cycles", "a=1(b=2)", true);
}

TEST(a_block_that_fails_is_not_replaced_by_the_next)
{
    assert_refused(SPAN(" ==Time Profile==\n[0]a 99999999999999999999\n" COUNTS PEAK), "overflows");
}

TEST(a_function_profile_that_lacks_stacks_is_incomplete)
{
    assert_dump(TIMES "==Opcode Profile==\n[0]a 10\n", "opcodes", "a=10(b=0)", false);
    assert_dump(TIMES "[0]a;[2]GET 40", "cycles", "a=1(b=2)", false);
    assert_dump(TIMES "noise\n[2]c 4\n" COUNTS "noise\n[2]c 40\n" PEAK, "cycles", "a=1(b=2)",
                false);
    assert_dump(TIMES "goodbye\n", "cycles", "a=1(b=2)", true);
}

TEST(only_the_first_opcode_table_counts_and_a_long_name_runs_into_its_time)
{
    const char *text = OPCODES "CreateFunctionEnvironment632   50 \nCall2   7   3 \n\n"
                               "Opcodes sorted by frequency:\nCall2   7   3 \n";
    assert_dump(text, "cycles", "CreateFunctionEnvironment=632 Call2=7", true);
    assert_dump(text, "opcodes", "CreateFunctionEnvironment=50 Call2=3", true);
}

TEST(an_opcode_table_that_lacks_rows_or_its_end_is_incomplete)
{
    assert_dump(OPCODES "Add 7 3\n", "cycles", "Add=7", false);
    assert_dump(OPCODES "Call2 3\nAdd 7 3\n\n", "cycles", "Add=7", false);
}

TEST(native_rows_are_named_by_offset_and_those_never_called_are_dropped)
{
    const char *text = NATIVE "3 78 26 -0x00000010 NativeCall\n0 0 0 0x00000020 NativeCall\n"
                              "1 5 5 0x00000010 NativeCall\n";
    assert_dump(text, "calls", "-0x00000010=3 0x00000010=1", true);
    assert_dump(text, "cycles", "-0x00000010=78 0x00000010=5", true);
    assert_dump(NATIVE "3 78 26 0x10 NativeCall\n1 5 5 0x", "calls", "0x10=3", false);
}

TEST(collapsed_stacks_that_resemble_headings_are_not_taken)
{
    struct profile *profile =
        load_text("==Time Profile==;a 1\n[0]a;[1]b 2\nNative call base offset a;b 12\n");
    ck_assert_str_eq(profile->origin->format, "folded");
    profile_release(profile);
}

TEST(every_prefix_of_a_dump_is_safe)
{
    assert_prefixes_are_safe("hermes/uncaught-functions.txt", 0);
    assert_prefixes_are_safe("hermes/manyfuncs-opcodes.txt", 0);
    assert_prefixes_are_safe("hermes/mathloop-native.txt", 0);
}
