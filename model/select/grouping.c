#include "model/select/grouping.h"

#include "model/base/parallel.h"
#include "model/builder/stack_builder.h"
#include "model/select/resolve.h"

enum { NO_GROUP = 0, MOST_COPIES_AT_ONCE = 1 << 22, PREFETCH_DISTANCE = 32 };

struct grouper {
    const struct recording *recording;
    const struct scope *scope;
    unsigned side_count;
    struct key_table groups; /* (the group above, a value); the first is NO_GROUP */
    uint32_t *group_of;      /* by label set */
    bool drops_samples;

    struct stack_builder builder;
    node_id *group_nodes;
    node_id *places; /* by sample */
    node_id *moves;  /* of the finished tree */
    size_t part_count;
    ARRAY(node_id) path;
};

static uint32_t group_for(struct grouper *grouper, const struct selection *selection, label_set set)
{
    const struct recording *recording = grouper->recording;
    uint32_t group = NO_GROUP;
    if (selection->grouping == GROUP_BY_THREADS) {
        frame_id track = recording_label(recording, set, SPAN(LABEL_TRACK));
        return track ? key_table_intern(&grouper->groups, key_of_pair(group, track)) : group;
    }
    for (size_t i = 0; selection->grouping == GROUP_BY_KEYS && i < selection->key_count; i++) {
        frame_id value = recording_label(recording, set, span_of(selection->keys[i]));
        group = key_table_intern(&grouper->groups,
                                 key_of_pair(group, value ? value : recording->no_value));
    }
    return group;
}

/* Returns whether there are any. Time plays no part, so that moving a range keeps the levels. */
static bool find_groups(struct grouper *grouper, const struct selection *selection)
{
    const struct recording *recording = grouper->recording;
    size_t set_count = labels_set_count(&recording->labels);
    bool *used = recording_used_sets(recording);
    key_table_intern(&grouper->groups, key_of_pair(NO_GROUP, NO_FRAME));
    grouper->group_of = xcalloc(set_count, sizeof *grouper->group_of);
    for (label_set set = 0; set < set_count; set++) {
        bool is_taken =
            grouper->scope->admits[SIDE_NEW][set] || grouper->scope->admits[SIDE_OLD][set];
        grouper->drops_samples |= used[set] && !is_taken;
        if (used[set] && is_taken)
            grouper->group_of[set] = group_for(grouper, selection, set);
    }
    free(used);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        grouper->drops_samples |= selection->filters[side].time.is_set;
    if (grouper->groups.keys.count > (selection->grouping == GROUP_BY_THREADS ? 2 : 1))
        return true;
    memset(grouper->group_of, 0, set_count * sizeof *grouper->group_of);
    return false;
}

/* Adds a group to the tree, and those above it that the tree lacks. */
static void place_group(struct grouper *grouper, uint32_t group)
{
    const uint64_t *keys = grouper->groups.keys.items;
    for (; grouper->group_nodes[group] == NO_NODE; group = key_high(keys[group]))
        array_push(&grouper->path, group);
    node_id node = grouper->group_nodes[group];
    while (grouper->path.count) {
        group = grouper->path.items[--grouper->path.count];
        node = grouper->group_nodes[group] =
            stack_new_child(&grouper->builder, node, key_low(keys[group]));
    }
}

/* `copies` has the latest copy of each node of the recording, which is of this group if it is not
 * before `first_copy`. */
static node_id place_stack(struct grouper *grouper, node_id node, uint32_t group, node_id *copies,
                           node_id first_copy)
{
    const struct node *nodes = grouper->recording->stacks.nodes;
    for (; node != ROOT_NODE && copies[node] < first_copy; node = nodes[node].parent)
        array_push(&grouper->path, node);
    node_id copy = node == ROOT_NODE ? grouper->group_nodes[group] : copies[node];
    while (grouper->path.count) {
        node = grouper->path.items[--grouper->path.count];
        copy = copies[node] = stack_new_child(&grouper->builder, copy, nodes[node].frame);
    }
    return copy;
}

static struct sample_range part_of(const struct grouper *grouper, size_t part)
{
    size_t count = grouper->recording->samples.count;
    return (struct sample_range){(sample_id)part_start(count, grouper->part_count, part),
                                 (sample_id)part_start(count, grouper->part_count, part + 1)};
}

static void mark_part(void *context, size_t index)
{
    const struct grouper *grouper = context;
    struct sample_range part = part_of(grouper, index);
    memset(grouper->places + part.first, 0xff, (part.end - part.first) * sizeof(node_id));
    for (enum side side = 0; side < grouper->side_count; side++)
        scope_mark_samples(grouper->scope, grouper->recording, side, part, grouper->places);
}

static void renumber_part(void *context, size_t index)
{
    const struct grouper *grouper = context;
    struct sample_range part = part_of(grouper, index);
    nodes_renumber(grouper->places + part.first, part.end - part.first, grouper->moves);
}

/* Links the samples that are taken into a list for each batch of 2^shift groups, in order, and
 * notes which groups have any. Returns the heads of the lists. */
static sample_id *link_samples(const struct grouper *grouper, unsigned shift, bool *has_samples)
{
    const struct samples samples = grouper->recording->samples;
    const uint32_t *group_of = grouper->group_of;
    size_t batches = ((grouper->groups.keys.count - 1) >> shift) + 1;
    sample_id *heads = xmalloc(batches, sizeof *heads), *next = grouper->places;
    for (size_t batch = 0; batch < batches; batch++)
        heads[batch] = samples.count;
    for (sample_id sample = samples.count; sample--;) {
        if (next[sample] == NO_NODE)
            continue;
        uint32_t group = group_of[samples.labels[sample]];
        has_samples[group] = true;
        next[sample] = heads[group >> shift];
        heads[group >> shift] = sample;
    }
    return heads;
}

/* Each sample's link gives way to its node as the list is followed. */
static void place_batch(struct grouper *grouper, sample_id head, uint32_t mask, node_id *copies)
{
    const struct samples samples = grouper->recording->samples;
    const uint32_t *group_of = grouper->group_of;
    size_t node_count = grouper->recording->stacks.count;
    node_id *places = grouper->places, first_copy = grouper->builder.stacks->count;
    for (sample_id sample = head, next; sample < samples.count; sample = next) {
        sample_id ahead = MIN(sample + PREFETCH_DISTANCE, samples.count - 1);
        __builtin_prefetch(
            &copies[(group_of[samples.labels[ahead]] & mask) * node_count + samples.stacks[ahead]]);
        uint32_t group = group_of[samples.labels[sample]];
        node_id *own = &copies[(group & mask) * node_count], node = samples.stacks[sample];
        next = places[sample];
        places[sample] = own[node] >= first_copy
                             ? own[node]
                             : place_stack(grouper, node, group, own, first_copy);
    }
}

/* The samples of threads are mixed, so as many groups as memory allows are placed in one pass. */
static void copy_stacks(struct grouper *grouper)
{
    size_t group_count = grouper->groups.keys.count, node_count = grouper->recording->stacks.count;
    unsigned shift = 0;
    while ((size_t)1 << shift < group_count && node_count << (shift + 1) <= MOST_COPIES_AT_ONCE)
        shift++;
    bool *has_samples = xcalloc(group_count, sizeof *has_samples);
    sample_id *heads = link_samples(grouper, shift, has_samples);
    node_id *copies = xcalloc(node_count << shift, sizeof *copies);
    grouper->group_nodes = no_nodes(group_count);
    grouper->group_nodes[NO_GROUP] = ROOT_NODE;
    for (uint32_t first = 0, size = 1U << shift; first < group_count; first += size) {
        for (uint32_t group = first; group < MIN(first + size, group_count); group++)
            if (has_samples[group])
                place_group(grouper, group);
        place_batch(grouper, heads[first >> shift], size - 1, copies);
    }
    free(has_samples);
    free(heads);
    free(copies);
    free(grouper->group_nodes);
    array_free(&grouper->path);
}

static node_id *grow_tree(struct grouper *grouper, struct stacks *stacks)
{
    size_t count = grouper->recording->samples.count;
    grouper->builder = stack_builder_start(stacks);
    stacks->repeats_siblings = grouper->recording->stacks.repeats_siblings;
    grouper->places = xmalloc(count, sizeof *grouper->places);
    grouper->part_count = parallel_parts(count, LEAST_SAMPLES_FOR_A_THREAD);
    parallel_run(grouper->part_count, mark_part, grouper);
    copy_stacks(grouper);
    grouper->moves = stack_builder_finish(&grouper->builder);
    parallel_run(grouper->part_count, renumber_part, grouper);
    free(grouper->moves);
    return grouper->places;
}

node_id *grouping_place_samples(const struct recording *recording,
                                const struct selection *selection, const struct scope *scope,
                                struct stacks *stacks, struct error *error)
{
    struct grouper grouper = {recording, scope, selection_side_count(selection, recording)};
    node_id *places = recording->samples.stacks;
    if (find_groups(&grouper, selection) || grouper.drops_samples)
        places = grow_tree(&grouper, stacks);
    else
        *stacks = stacks_share(&recording->stacks);
    key_table_free(&grouper.groups);
    free(grouper.group_of);
    if (!grouper.builder.is_full)
        return places;
    error_set(error, "with these groups, the tree is past the limit of 2^31 nodes");
    stacks_release(stacks);
    free(places);
    return NULL;
}
