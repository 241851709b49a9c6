#include "loaders/json/id_tree.h"

#include <inttypes.h>

uint32_t id_tree_index(struct id_tree *tree, int64_t id)
{
    uint32_t index = key_table_intern(&tree->ids, (uint64_t)id);
    if (index == tree->nodes.count)
        array_push(&tree->nodes, (struct id_node){.parent = NO_KEY, .place = NO_NODE});
    return index;
}

bool id_tree_define(struct id_tree *tree, uint32_t index, frame_id frame, struct json *json,
                    const struct json_value *source)
{
    struct id_node *node = &tree->nodes.items[index];
    if (node->is_defined && node->frame != frame)
        return json_fail(json, source, "two nodes have the id %" PRId64, id_tree_id(tree, index));
    node->is_defined = true;
    node->frame = frame;
    return true;
}

bool id_tree_link(struct id_tree *tree, uint32_t parent, uint32_t child, struct json *json,
                  const struct json_value *source)
{
    struct id_node *node = &tree->nodes.items[child];
    if (node->parent != NO_KEY && node->parent != parent)
        return json_fail(json, source, "node %" PRId64 " has two parents", id_tree_id(tree, child));
    node->parent = parent;
    return true;
}

static bool awaits_place(const struct id_tree *tree, uint32_t index)
{
    return index != NO_KEY && tree->nodes.items[index].is_defined &&
           tree->nodes.items[index].place == NO_NODE;
}

bool id_tree_build(struct id_tree *tree, struct load *load, node_id base)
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
            error_set(&load->error, "node %" PRId64 " is its own ancestor",
                      id_tree_id(tree, above));
        node_id place = above != NO_KEY && nodes[above].is_defined ? nodes[above].place : base;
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

uint32_t id_tree_first_undefined(const struct id_tree *tree)
{
    for (uint32_t index = 0; index < tree->nodes.count; index++)
        if (!tree->nodes.items[index].is_defined)
            return index;
    return NO_KEY;
}

void id_tree_free(struct id_tree *tree)
{
    key_table_free(&tree->ids);
    array_free(&tree->nodes);
}
