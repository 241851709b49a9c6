/* Adding recordings together, each as a run. */
#pragma once

#include "model/identity/identity.h"

struct merge {
    struct builder *builder;
    struct identities *identities;
    const char *metric; /* the one that the user named, or NULL */
};

struct merge merge_start(const char *metric);

/* A diff gives its NEW side. Fails if it has no metric in common with those before it. */
bool merge_add(struct merge *merge, const struct recording *recording, struct error *error);

/* Each of these ends the merge. The caller releases the sum. */
struct recording *merge_finish(struct merge *merge, struct error *error);
void merge_abandon(struct merge *merge);
