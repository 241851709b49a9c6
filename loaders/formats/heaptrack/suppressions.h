/* The patterns that name known leaks, in LeakSanitizer's syntax. */
#pragma once

#include "model/base/string_table.h"

struct suppressions {
    struct string_table patterns;
};

/* Those that heaptrack always applies. */
struct suppressions suppressions_new(void);
void suppressions_free(struct suppressions *suppressions);

/* A pattern is a substring, in which '*' is anything, and '^' and '$' are the ends of the text. */
void suppressions_add(struct suppressions *suppressions, struct span pattern);

bool suppressions_match(const struct suppressions *suppressions, struct span text);
