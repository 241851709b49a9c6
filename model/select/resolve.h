/* From a selection as users give it to the samples that it takes. */
#pragma once

#include "model/select/selection.h"

static inline unsigned selection_side_count(const struct selection *selection,
                                            const struct recording *recording)
{
    return recording->has_old_side || selection->compares ? SIDE_COUNT : 1;
}

/* Goes by times and labels. The caller frees the scope. */
struct scope *selection_resolve(const struct recording *recording,
                                const struct selection *selection, struct buffer *unmatched,
                                struct error *error);

/* Leaves the scope with the threads whose titles match. */
bool scope_keep_threads(struct scope *scope, const struct recording *recording, const char *pattern,
                        struct buffer *unmatched, struct error *error);
