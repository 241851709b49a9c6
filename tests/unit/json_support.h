/* What the tests of the JSON formats share. In the JSON that they write, ' stands for ". */
#pragma once

#include "tests/unit/support.h"

/* Turns the quotes into JSON's, in place. */
struct span with_json_quotes(struct buffer *text);

/* Asserts the tree of a metric, and that the profile is whole or, with a `damage`, why not. */
void assert_json_tree(const char *json, const char *metric, const char *tree, const char *damage);

void assert_json_refused(const char *json, const char *expected);

void assert_data_tree(const char *name, const char *metric, const char *tree);

/* No cut of the file, short of its final newline, passes for whole. */
void assert_cuts_are_noticed(const char *name);

/* The first function of this name. */
const struct function *function_named(const struct profile *profile, const char *name);
