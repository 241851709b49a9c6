/* A naive model of a profile, a plain list of stacks of one-letter functions, that follows the
 * manual word for word and shares no code with ncprof. */
#pragma once

#include "model/filter/projection.h"
#include "model/view/view.h"

enum { LONGEST_STACK = 8, MOST_STACKS = 40, FUNCTION_COUNT = 5 };

struct stack {
    char frames[LONGEST_STACK + 1];
    int64_t weights[SIDE_COUNT];
};

struct stacks {
    struct stack items[MOST_STACKS];
    size_t count;
};

/* `letters` are the functions that match. */
void reference_filter(struct stacks *stacks, enum filter_kind kind, const char *letters);
void reference_fold(struct stacks *stacks, enum recursion recursion);

/* The cost of the row that is reached by opening these functions, from the top row down. */
struct cost reference_row(const struct stacks *stacks, enum view_kind kind, const char *path,
                          enum side side);
