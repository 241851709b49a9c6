/* The stacks that the events of a chunk use, as a tree that no longer depends on the chunk. */
#pragma once

#include "loaders/formats/jfr/pools.h"
#include "model/symbols.h"

/* Two of these may be alike: the builder merges them. A node follows its parent. */
struct jfr_node {
    uint32_t parent, site;
};

struct jfr_site {
    uint32_t function, line;
    struct span frame_type; /* such as "Interpreted" */
};

struct jfr_tree {
    ARRAY(struct jfr_node) nodes; /* the first is the root */
    ARRAY(struct jfr_site) sites;
    ARRAY(struct function_spec) functions;
    struct arena texts;
};

void jfr_tree_free(struct jfr_tree *tree);

static inline const struct jfr_site *jfr_site_at(const struct jfr_tree *tree, uint32_t node)
{
    return &tree->sites.items[tree->nodes.items[node].site];
}

struct jfr_stack {
    uint32_t leaf; /* the root for a null stack */
    bool is_truncated;
};

/* Fills a tree that is all zeros with the stacks that the values refer to. Returns a stack for each
 * value, for the caller to free. */
struct jfr_stack *jfr_read_stacks(struct jfr_tree *tree, const struct jfr_pools *pools,
                                  const struct jfr_value *references, size_t count);
