/* A call tree whose nodes name one another by id, and may come in any order. */
#pragma once

#include "loaders/json/json.h"

struct id_node {
    int64_t id;
    frame_id frame;  /* with NO_FRAME, the node is the tree's own root */
    uint32_t parent; /* an index, or NO_KEY */
    node_id place;   /* after id_tree_build(); NO_NODE if the node was named but never defined */
    bool is_defined;
    int64_t count; /* the loader's own */
};

struct id_indexes {
    ARRAY(uint32_t) list; /* NO_KEY where there is no node */
};

/* All zeros is an empty tree. */
struct id_tree {
    ARRAY(struct id_node) nodes;
    struct key_table large_ids;
    struct id_indexes by_small_id, by_large_id;
};

/* The index of the node with this id, added if it is new. */
uint32_t id_tree_index(struct id_tree *tree, int64_t id);

/* These fail the reading, at `source`, if they contradict what is known. */
bool id_tree_define(struct id_tree *tree, uint32_t index, frame_id frame, struct json *json,
                    const struct json_value *source);
bool id_tree_link(struct id_tree *tree, uint32_t parent, uint32_t child, struct json *json,
                  const struct json_value *source);

/* Adds the defined nodes; those without a defined parent go to the top. Fails if the
 * links make a loop. */
bool id_tree_build(struct id_tree *tree, struct load *load);

/* The first node that was named but never defined, or NULL. */
const struct id_node *id_tree_first_undefined(const struct id_tree *tree);

void id_tree_free(struct id_tree *tree);
