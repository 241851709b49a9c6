/* The inputs that once broke ncprof, and the fuzzer's checks on all of the test data. */
#include <glob.h>

#include "tests/fuzz/target.h"
#include "tests/unit/support.h"

static void replay(const char *pattern, bool folder_names_target)
{
    glob_t found;
    ck_assert_int_eq(glob(pattern, GLOB_MARK, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct span path = span_of(found.gl_pathv[i]);
        if (span_ends_with(path, SPAN("/")))
            continue;
        char *folder =
            span_copy(span_base_name(span_between(path.data, span_find_last(path, '/'))));
        struct buffer content = read_data(path.data + sizeof TEST_DATA);
        fuzz_one(folder_names_target ? folder : "any", buffer_span(&content));
        buffer_free(&content);
        free(folder);
    }
    globfree(&found);
}

TEST(what_the_fuzzer_found_stays_fixed)
{
    replay(TEST_DATA "/../fuzz/found/*/*", true);
}

TEST(the_test_data_keeps_the_promises_that_the_fuzzer_checks)
{
    replay(TEST_DATA "/*/*", false);
    replay(TEST_DATA "/pitfalls/*/*", false);
}
