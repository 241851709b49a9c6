#include "loaders/json/id_tree.h"

#include <inttypes.h>

/* Writers count their nodes from 1, and a plain array is several times faster than hashing. */
enum { SMALL_IDS = 1 << 23 };

static uint32_t *index_at(struct id_indexes *indexes, size_t at)
{
    array_extend(&indexes->list, at + 1, NO_KEY);
    return &indexes->list.items[at];
}

uint32_t id_tree_index(struct id_tree *tree, int64_t id)
{
    uint32_t *index =
        id >= 0 && id < SMALL_IDS
            ? index_at(&tree->by_small_id, (size_t)id)
            : index_at(&tree->by_large_id, key_table_intern(&tree->large_ids, (uint64_t)id));
    if (*index == NO_KEY) {
        *index = (uint32_t)tree->nodes.count;
        array_push(&tree->nodes, (struct id_node){id, .parent = NO_KEY, .place = NO_NODE});
    }
    return *index;
}

bool id_tree_define(struct id_tree *tree, uint32_t index, frame_id frame, struct json *json,
                    const struct json_value *source)
{
    struct id_node *node = &tree->nodes.items[index];
    if (node->is_defined && node->frame != frame)
        return json_fail(json, source, "two nodes have the id %" PRId64, node->id);
    node->is_defined = true;
    node->frame = frame;
    return true;
}

bool id_tree_link(struct id_tree *tree, uint32_t parent, uint32_t child, struct json *json,
                  const struct json_value *source)
{
    struct id_node *node = &tree->nodes.items[child];
    if (node->parent != NO_KEY && node->parent != parent)
        return json_fail(json, source, "node %" PRId64 " has two parents", node->id);
    node->parent = parent;
    return true;
}

static bool awaits_place(const struct id_tree *tree, uint32_t index)
{
    return index != NO_KEY && tree->nodes.items[index].is_defined &&
           tree->nodes.items[index].place == NO_NODE;
}

bool id_tree_build(struct id_tree *tree, struct load *load)
{
    struct id_node *nodes = tree->nodes.items;
    ARRAY(uint32_t) path = {0};
    bool has_loop = false;
    for (uint32_t index = 0; index < tree->nodes.count && !has_loop; index++) {
        uint32_t above = index;
        for (; awaits_place(tree, above) && path.count < tree->nodes.count;
             above = nodes[above].parent)
            array_push(&path, above);
        has_loop = awaits_place(tree, above);
        if (has_loop)
            error_set(&load->error, "node %" PRId64 " is its own ancestor", nodes[above].id);
        node_id place = above != NO_KEY && nodes[above].is_defined ? nodes[above].place : ROOT_NODE;
        while (path.count && !has_loop) {
            struct id_node *node = &nodes[path.items[--path.count]];
            if (node->frame != NO_FRAME)
                place = builder_child(load->builder, place, node->frame);
            node->place = place;
        }
    }
    array_free(&path);
    return !has_loop;
}

const struct id_node *id_tree_first_undefined(const struct id_tree *tree)
{
    for (uint32_t index = 0; index < tree->nodes.count; index++)
        if (!tree->nodes.items[index].is_defined)
            return &tree->nodes.items[index];
    return NULL;
}

void id_tree_free(struct id_tree *tree)
{
    key_table_free(&tree->large_ids);
    array_free(&tree->by_small_id.list);
    array_free(&tree->by_large_id.list);
    array_free(&tree->nodes);
}
