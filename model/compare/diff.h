/* Combining recordings into a diff, each as a run of OLD or NEW. */
#pragma once

#include "model/recording.h"

/* The first `old_count` are OLD's and the rest NEW's; each side needs one. Keeps the metrics that
 * all have. `metric` is the one that the user named, or NULL. An input that is a diff itself gives
 * its NEW side. The caller releases the result. */
struct recording *diff_runs(struct recording *const *runs, size_t count, size_t old_count,
                            const char *metric, struct error *error);

static inline struct recording *diff_recordings(struct recording *old, struct recording *new,
                                                const char *metric, struct error *error)
{
    return diff_runs((struct recording *[]){old, new}, SIDE_COUNT, 1, metric, error);
}
