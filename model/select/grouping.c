#include "model/select/grouping.h"

#include "model/builder/stack_builder.h"

enum { NO_GROUP = 0 };

struct grouper {
    const struct recording *recording;
    const struct scope *scope;
    struct key_table groups; /* (the group above, a value); the first is NO_GROUP */
    uint32_t *group_of;      /* by label set */
    bool drops_samples;

    struct stack_builder builder;
    node_id *group_nodes;
    node_id
        *copies; /* by node of the recording: its latest copy, which is of this group if recent */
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

/* Copies what the tree lacks of the way from a group, or from the root, down to a node. */
static node_id place_group(struct grouper *grouper, uint32_t group)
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
    return node;
}

static node_id place_stack(struct grouper *grouper, node_id node, node_id base, node_id first_copy)
{
    const struct node *nodes = grouper->recording->stacks.nodes;
    for (; node != ROOT_NODE && grouper->copies[node] < first_copy; node = nodes[node].parent)
        array_push(&grouper->path, node);
    node_id copy = node == ROOT_NODE ? base : grouper->copies[node];
    while (grouper->path.count) {
        node = grouper->path.items[--grouper->path.count];
        copy = grouper->copies[node] = stack_new_child(&grouper->builder, copy, nodes[node].frame);
    }
    return copy;
}

/* Links the samples that are taken into a list for each group, in order. Returns their heads. */
static sample_id *link_samples(const struct grouper *grouper, sample_id *next)
{
    const struct samples *samples = &grouper->recording->samples;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        for (struct sample_cursor at = scope_samples(grouper->scope, grouper->recording, side);
             cursor_next_sample(&at);)
            next[at.sample] = 0;
    sample_id *heads = xmalloc(grouper->groups.keys.count, sizeof *heads);
    for (size_t group = 0; group < grouper->groups.keys.count; group++)
        heads[group] = samples->count;
    for (sample_id sample = samples->count; sample--;) {
        if (next[sample] == NO_NODE)
            continue;
        sample_id *head = &heads[grouper->group_of[samples->labels[sample]]];
        next[sample] = *head;
        *head = sample;
    }
    return heads;
}

/* Each sample's link gives way to its node as the lists are followed. */
static node_id *copy_stacks(struct grouper *grouper)
{
    const struct samples *samples = &grouper->recording->samples;
    node_id *places = no_nodes(samples->count);
    sample_id *heads = link_samples(grouper, places);
    grouper->copies = xcalloc(grouper->recording->stacks.count, sizeof *grouper->copies);
    grouper->group_nodes = no_nodes(grouper->groups.keys.count);
    grouper->group_nodes[NO_GROUP] = ROOT_NODE;
    for (uint32_t group = 0; group < grouper->groups.keys.count; group++) {
        if (heads[group] == samples->count)
            continue;
        node_id base = place_group(grouper, group), first_copy = grouper->builder.stacks->count;
        for (sample_id sample = heads[group], next; sample < samples->count; sample = next) {
            next = places[sample];
            places[sample] = place_stack(grouper, samples->stacks[sample], base, first_copy);
        }
    }
    free(heads);
    free(grouper->copies);
    free(grouper->group_nodes);
    array_free(&grouper->path);
    return places;
}

node_id *grouping_place_samples(const struct recording *recording,
                                const struct selection *selection, const struct scope *scope,
                                struct stacks *stacks, struct error *error)
{
    struct grouper grouper = {recording, scope};
    node_id *places = recording->samples.stacks;
    if (find_groups(&grouper, selection) || grouper.drops_samples) {
        grouper.builder = stack_builder_start(stacks);
        stacks->repeats_siblings = recording->stacks.repeats_siblings;
        places = copy_stacks(&grouper);
        node_id *moves = stack_builder_finish(&grouper.builder);
        nodes_renumber(places, recording->samples.count, moves);
        free(moves);
    } else {
        *stacks = stacks_share(&recording->stacks);
    }
    key_table_free(&grouper.groups);
    free(grouper.group_of);
    if (!grouper.builder.is_full)
        return places;
    error_set(error, "with these groups, the tree is past the limit of 2^31 nodes");
    stacks_release(stacks);
    free(places);
    return NULL;
}
