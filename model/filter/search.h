/* Where some functions occur in a tree, so that a view can tell which rows lead to them. */
#pragma once

#include "model/profile.h"

enum search_mark {
    MARK_AT_OR_BELOW = 1 << 0,
    MARK_AT_OR_ABOVE = 1 << 1,
};

struct search {
    bool *functions; /* by function */
    uint8_t *marks;  /* by node */
    size_t matching_nodes;
};

/* Takes over `functions`, as pattern_match() returns it. The marks hold for this profile only. */
struct search *search_new(const struct profile *profile, bool *functions);
void search_free(struct search *search);
