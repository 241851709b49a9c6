/* What the unit tests share. */
#pragma once

#include <check.h>

#include "loaders/load.h"
#include "model/select/selection.h"
#include "model/view/view.h"

void test_register(const char *file, const TTest *test);

/* Defines a test, which belongs to the suite named after its file. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        test_register(__FILE__, name);                                                             \
    }                                                                                              \
    static void name##_body(void)

/* The profile of all samples. Takes over the recording; NULL gives NULL. */
struct profile *whole_profile(struct recording *recording);

/* Loads bytes as a file's content, through the real loading path. `options` may be NULL. */
struct profile *load_bytes(struct span bytes, const struct load_options *options,
                           struct error *error);

/* These fail the test unless the profile loads. A name is relative to tests/data. */
struct profile *load_text(const char *text);
struct profile *load_data(const char *name);

/* The content of a file under tests/data, for the caller to free. */
struct buffer read_data(const char *name);

/* Asserts that loading fails with a description (position and message) that holds `expected`. */
void assert_refused(struct span bytes, const char *expected);

/* The stored flat cost of the functions of this name, added together. */
struct cost function_cost(const struct profile *profile, const char *metric, const char *function);
int64_t grand_total(const struct profile *profile, const char *metric);

/* Asserts the whole tree, as "main=0(parse=30 draw=10)": self values, in the order of the input,
 * below the title of their thread. */
void assert_tree(const struct profile *profile, const char *metric, const char *expected);

/* Asserts that two profiles have the same nodes, ids included, values and completeness. */
void assert_same_profile(const struct profile *found, const struct profile *expected);

/* Loads the bytes on 1 to 5 threads and asserts that the results are the same. Returns one. */
struct profile *load_on_any_threads(struct span bytes);

/* Loads every proper prefix of a file under tests/data. None may crash, and none that is shorter
 * than `whole_from` may pass for whole: 0 suits a format in which a cut cannot be told. */
void assert_prefixes_are_safe(const char *name, size_t whole_from);

/* The next number below `bound` of a sequence that depends only on its seed. */
uint32_t random_below(uint64_t *state, uint32_t bound);
