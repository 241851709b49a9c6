/* Regular expressions over text that may hold any byte. */
#pragma once

#include "model/base/error.h"

/* PCRE2 and unanchored. Threads may share one. */
struct regex;

/* A failure says at which offset. */
struct regex *regex_compile(const char *expression, struct error *error);
/* The same for an expression that has to match a text as a whole. */
struct regex *regex_compile_whole(const char *expression, struct error *error);
void regex_free(struct regex *regex);

/* What one thread needs to match with. It remembers the first expression that it gave up on. */
struct matcher;

struct matcher *matcher_new(void);
void matcher_free(struct matcher *matcher);

/* False, with the error filled in, if a match has backtracked without end. */
bool matcher_ok(const struct matcher *matcher, struct error *error);

bool regex_matches(const struct regex *regex, struct matcher *matcher, struct span text);

/* Whether `replacement` names only groups that the expression has. */
bool regex_check_replacement(const struct regex *regex, struct span replacement,
                             struct error *error);

/* The text with every match replaced, where "$1" and "${name}" stand for groups and "$$" for a
 * dollar. The result is the text itself or lives in `scratch`, which may be where the text is. */
struct span regex_replace(const struct regex *regex, struct matcher *matcher, struct span text,
                          struct span replacement, struct buffer *scratch);
