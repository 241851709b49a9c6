#include "model/builder/child_lists.h"

enum { LONGEST_LIST = 8 };

struct child_lists child_lists_new(struct stack_builder *builder, size_t most_nodes)
{
    stack_builder_reserve(builder, most_nodes);
    return (struct child_lists){builder, xcalloc(most_nodes, sizeof(struct child_links))};
}

void child_lists_free(struct child_lists *lists)
{
    free(lists->links);
    key_table_free(&lists->unlisted);
    array_free(&lists->unlisted_nodes);
}

static node_id unlisted_child(struct child_lists *lists, node_id parent, frame_id frame)
{
    uint32_t index = key_table_intern(&lists->unlisted, key_of_pair(parent, frame));
    if (index == lists->unlisted_nodes.count)
        array_push(&lists->unlisted_nodes, stack_new_child(lists->builder, parent, frame));
    return lists->unlisted_nodes.items[index];
}

node_id child_lists_child(struct child_lists *lists, node_id parent, frame_id frame)
{
    struct child_links *links = lists->links;
    const struct node *nodes = lists->builder->stacks->nodes;
    size_t length = 0;
    for (node_id child = links[parent].last_child; child != ROOT_NODE;
         child = links[child].previous_sibling, length++)
        if (nodes[child].frame == frame)
            return child;
    if (length == LONGEST_LIST)
        return unlisted_child(lists, parent, frame);
    node_id child = stack_new_child(lists->builder, parent, frame);
    links[child].previous_sibling = links[parent].last_child;
    return links[parent].last_child = child;
}
