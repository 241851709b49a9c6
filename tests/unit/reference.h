/* A naive model of a profile, a plain list of stacks of one-letter functions, that follows the
 * manual word for word and shares no code with ncprof. */
#pragma once

#include "model/filter/projection.h"
#include "model/view/view.h"

enum { LONGEST_STACK = 8, MOST_STACKS = 40, FUNCTION_COUNT = 5, RUN_LENGTH = 100 };

struct plain_sample {
    char frames[LONGEST_STACK + 1];
    int64_t weights[SIDE_COUNT];
    char thread, tenant; /* a tenant of '\0' is none */
    int64_t time, duration;
};

struct plain_samples {
    struct plain_sample items[MOST_STACKS];
    size_t count;
};

/* Keeps what lies from `from` up to `to`, and at `to` if that is the end. Weights must be multiples
 * of durations. */
void reference_range(struct plain_samples *stacks, int64_t from, int64_t to);
void reference_label(struct plain_samples *stacks, char tenant, bool drops);
void reference_thread(struct plain_samples *stacks, char thread);

/* Keeps the stacks that start with this path, from its last function on. */
void reference_zoom(struct plain_samples *stacks, const char *path);

/* `letters` are the functions that match. */
void reference_filter(struct plain_samples *stacks, enum filter_kind kind, const char *letters);
void reference_fold(struct plain_samples *stacks, enum recursion recursion);

/* The cost of the row that is reached by opening these functions, from the top row down. */
struct cost reference_row(const struct plain_samples *stacks, enum view_kind kind, const char *path,
                          enum side side);
