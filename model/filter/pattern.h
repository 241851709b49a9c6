/* Regular expressions over the functions of a profile. */
#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/identity/granularity.h"

enum pattern_scope {
    MATCH_FUNCTIONS, /* by name, file or module */
    MATCH_THREADS,   /* by title */
};

/* Returns, by function, whether the expression matches, for the caller to free. Fails on a bad
 * expression, on one that backtracks without end, and when cancelled. */
bool *pattern_match(const char *expression, const struct symbols *symbols, enum pattern_scope scope,
                    const struct progress *progress, struct error *error);

/* Appends an expression that matches exactly this text. */
void pattern_add_exact(struct buffer *out, struct span text);

/* Appends an expression that matches all in one file, module or package: "^NAME$@<package>". */
void pattern_add_granule(struct buffer *out, struct span name, enum granularity granularity);

/* Appends an expression that matches this function or group and no other: "^NAME$" if that is
 * enough, else "^NAME$@FILE", with the line and more if namesakes share the file. A line stands
 * for its function. */
void pattern_add_function(struct buffer *out, const struct symbols *symbols, function_id id);
