/* The translations of a trace have no ids, so a target profile finds its own by bytecode offset. */
#pragma once

#include "loaders/formats/hhvm/tree.h"

enum { HHVM_NO_OFFSET = -1 };

/* A translation's range of offsets, or a target profile at the offset `start`. */
struct hhvm_place {
    node_id function;
    node_id translation; /* NO_NODE for a target profile */
    int64_t start, end;
    struct hhvm_text description; /* of a target profile */
};

/* Gives each target profile to a translation that encloses it, else to its function. Of several,
 * the one that starts last is preferred. Sorts the places. */
void hhvm_attach_targets(struct hhvm_tree *tree, struct hhvm_place *places, size_t count,
                         const struct buffer *descriptions);
