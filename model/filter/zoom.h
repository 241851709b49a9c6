/* One node of a tree, with all below it, as a profile of its own. */
#pragma once

#include "model/profile.h"

/* Appends "NAME#N": the node is the Nth of that name, in the order of the input. The first is
 * "NAME" alone, unless that would read as another. */
void zoom_describe(struct buffer *out, const struct profile *profile, node_id node);

/* The node that such a text names, or NO_NODE and an error. */
node_id zoom_find(const struct profile *profile, const char *text, struct error *error);

/* Node n of the result is node `top` + n - 1 of the source. Metrics keep their ids and grand
 * totals. The caller releases it. */
struct profile *zoom_into(struct profile *source, node_id top);

/* By node of `split`, whether it lies under node `top` of `merged`, which is the same profile with
 * dedup. The caller frees it. */
bool *zoom_covers(const struct profile *merged, node_id top, const struct profile *split);
