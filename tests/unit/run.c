/* Runs every unit test and reports in TAP. CK_RUN_SUITE=folded runs those of folded.c. */
#include "tests/unit/support.h"

enum { TIMEOUT_SECONDS = 120 };

static SRunner *runner;

void test_register(const char *file, const TTest *test)
{
    static const char *current_file;
    static TCase *current_case;
    static struct arena names;
    if (!runner)
        runner = srunner_create(NULL);
    if (!current_file || strcmp(file, current_file) != 0) {
        struct span base = span_base_name(span_of(file));
        const char *name = arena_copy(&names, span_take_until(&base, '.')).data;
        Suite *suite = suite_create(name);
        current_file = file;
        current_case = tcase_create(name);
        tcase_set_timeout(current_case, TIMEOUT_SECONDS);
        suite_add_tcase(suite, current_case);
        srunner_add_suite(runner, suite);
    }
    tcase_add_test(current_case, test);
}

int main(void)
{
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
