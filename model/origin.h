/* What is known of a recording besides its numbers. The texts are not yet safe to show. */
#pragma once

#include <stdbool.h>

#include "model/base/memory.h"

struct origin {
    char *format;     /* the loader's name; names joined by '+' for a mixture */
    char *version;    /* NULL if the format has none */
    char *incomplete; /* why the input is not whole, or NULL */
    ARRAY(char *) warnings;
    bool containment; /* the levels of the tree say "contains", not "calls" */
    bool has_period;  /* its time was made from samples, by model/builder/period.h */
    bool estimate;    /* the tree was worked out from a call graph */
    bool has_used_binaries;
};

/* Adds to `into` what `other` says: formats are joined, warnings and marks are kept. */
void origin_merge(struct origin *into, const struct origin *other);
void origin_warn(struct origin *origin, const char *warning);
void origin_free(struct origin *origin);
