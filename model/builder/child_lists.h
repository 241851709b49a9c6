/* Finds children in a tree that grows roughly in pre-order. A node's first few children are in a
 * list, which is near it in memory, where each look into a hash table would miss the cache. */
#pragma once

#include "model/base/key_table.h"
#include "model/builder/stack_builder.h"

struct child_links {
    node_id last_child, previous_sibling; /* ROOT_NODE for none */
};

struct child_lists {
    struct stack_builder *builder; /* borrowed */
    struct child_links *links;     /* by node */
    struct key_table unlisted;     /* (parent, frame) */
    ARRAY(node_id) unlisted_nodes;
};

/* The tree must be a root alone, and never get more than `most_nodes`. */
struct child_lists child_lists_new(struct stack_builder *builder, size_t most_nodes);
void child_lists_free(struct child_lists *lists);

/* The child of `parent` with this frame, added if it is new. It sees only those that it added. */
node_id child_lists_child(struct child_lists *lists, node_id parent, frame_id frame);
