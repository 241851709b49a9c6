/* The tree of a selection: the stacks of its samples, below a node for each of their groups. */
#pragma once

#include "model/select/selection.h"

/* Fills in finished stacks, and returns the node of each sample, NO_NODE for one that is not taken.
 * If the tree is the recording's own, so are both; else the caller frees the array. NULL and an
 * error if the tree is too large. */
node_id *grouping_place_samples(const struct recording *recording,
                                const struct selection *selection, const struct scope *scope,
                                struct stacks *stacks, struct error *error);
