#include "model/builder/stack_builder.h"

#include "model/base/key_table.h"

enum { FIRST_CAPACITY = 256, PREFETCH_DISTANCE = 64 };

struct stack_builder stack_builder_start(struct stacks *stacks)
{
    *stacks = (struct stacks){.references = xmalloc(1, sizeof *stacks->references)};
    *stacks->references = 1;
    struct stack_builder builder = {stacks};
    stack_new_child(&builder, ROOT_NODE, NO_FRAME);
    return builder;
}

void stack_builder_drop_index(struct stack_builder *builder)
{
    hash_index_free(&builder->children);
    builder->indexed_until = 0;
}

void stack_builder_reserve(struct stack_builder *builder, size_t count)
{
    if (count <= builder->capacity)
        return;
    builder->capacity = MAX(count, MAX(builder->capacity + builder->capacity / 2, FIRST_CAPACITY));
    builder->stacks->nodes =
        xrealloc(builder->stacks->nodes, builder->capacity, sizeof(struct node));
}

node_id stack_append(struct stack_builder *builder, node_id parent, frame_id frame)
{
    builder->stacks->repeats_siblings = true;
    return stack_new_child(builder, parent, frame);
}

static uint64_t hash_child(struct node child)
{
    return hash_number(key_of_pair(child.parent, child.frame));
}

static inline bool find_indexed(const struct stacks *stacks, struct hash_probe *probe,
                                struct node wanted, node_id *child)
{
    while (hash_probe_next(probe, child))
        if (stacks_node_is(stacks, *child, wanted))
            return true;
    return false;
}

/* Of siblings that repeat a frame, only the first is entered. */
static void index_children(struct stack_builder *builder, node_id until)
{
    const struct node *nodes = builder->stacks->nodes;
    struct hash_index *index = &builder->children;
    size_t count = index->count;
    for (node_id node = builder->indexed_until; node < until; node++)
        count += nodes[node].parent + 1 < node;
    hash_index_reserve(index, count);
    for (node_id node = builder->indexed_until; node < until; node++) {
        node_id ahead = node + PREFETCH_DISTANCE, known;
        if (ahead < until && nodes[ahead].parent + 1 < ahead)
            __builtin_prefetch(
                &index->slots[hash_index_look(index, hash_child(nodes[ahead])).slot]);
        if (nodes[node].parent + 1 >= node)
            continue;
        struct hash_probe probe = hash_index_probe(index, hash_child(nodes[node]));
        if (!find_indexed(builder->stacks, &probe, nodes[node], &known))
            hash_probe_insert(&probe, node);
    }
    builder->indexed_until = until;
}

node_id stack_find_child(struct stack_builder *builder, node_id parent, frame_id frame,
                         node_id until)
{
    struct node wanted = {parent, frame};
    node_id child = parent + 1;
    if (child >= until || frame > builder->highest_frame)
        return NO_NODE;
    if (stacks_node_is(builder->stacks, child, wanted))
        return child;
    if (builder->indexed_until < until)
        index_children(builder, until);
    struct hash_probe probe = hash_index_probe(&builder->children, hash_child(wanted));
    return find_indexed(builder->stacks, &probe, wanted, &child) ? child : NO_NODE;
}

node_id stack_later_child(struct stack_builder *builder, node_id parent, frame_id frame)
{
    const struct stacks *stacks = builder->stacks;
    node_id child = stacks->count;
    if (parent + 1 < child && frame > builder->highest_frame)
        return stack_new_child(builder, parent, frame);
    if (parent + 1 < child) {
        if (builder->indexed_until < stacks->count)
            index_children(builder, stacks->count);
        struct node wanted = {parent, frame};
        struct hash_probe probe = hash_index_probe(&builder->children, hash_child(wanted));
        if (find_indexed(stacks, &probe, wanted, &child))
            return child;
        hash_probe_insert(&probe, MIN(stacks->count, LIMIT_NODES - 1));
    }
    builder->indexed_until += builder->indexed_until == stacks->count;
    return stack_new_child(builder, parent, frame);
}

static uint32_t *subtree_sizes(const struct stacks *stacks)
{
    uint32_t *sizes = xcalloc(stacks->count, sizeof *sizes);
    for (node_id node = stacks->count - 1; node != ROOT_NODE; node--)
        sizes[stacks->nodes[node].parent] += ++sizes[node];
    sizes[ROOT_NODE]++;
    return sizes;
}

/* The nodes are in pre-order if every subtree, laid out from its root on, stays within its
 * parent's. */
static bool are_in_preorder(const struct stacks *stacks, const uint32_t *sizes)
{
    for (node_id node = 1; node < stacks->count; node++) {
        node_id parent = stacks->nodes[node].parent;
        if (node + sizes[node] > parent + sizes[parent])
            return false;
    }
    return true;
}

/* Consumes the sizes: each becomes the next free place below its node, and so at last its end. */
static node_id *assign_places(const struct stacks *stacks, uint32_t *sizes)
{
    node_id *places = xmalloc(stacks->count, sizeof *places);
    places[ROOT_NODE] = ROOT_NODE;
    sizes[ROOT_NODE] = 1;
    for (node_id node = 1; node < stacks->count; node++) {
        uint32_t *next_free = &sizes[stacks->nodes[node].parent];
        places[node] = *next_free;
        *next_free += sizes[node];
        sizes[node] = places[node] + 1;
    }
    return places;
}

node_id *stack_builder_finish(struct stack_builder *builder)
{
    struct stacks *stacks = builder->stacks;
    stack_builder_drop_index(builder);
    uint32_t *sizes = subtree_sizes(stacks);
    if (are_in_preorder(stacks, sizes)) {
        for (node_id node = 0; node < stacks->count; node++)
            sizes[node] += node;
        stacks->ends = sizes;
        return NULL;
    }
    node_id *places = assign_places(stacks, sizes);
    struct node *nodes = xmalloc(stacks->count, sizeof *nodes);
    stacks->ends = xmalloc(stacks->count, sizeof *stacks->ends);
    for (node_id node = 0; node < stacks->count; node++) {
        struct node old = stacks->nodes[node];
        nodes[places[node]] = (struct node){places[old.parent], old.frame};
        stacks->ends[places[node]] = sizes[node];
    }
    free(sizes);
    free(stacks->nodes);
    stacks->nodes = nodes;
    return places;
}
