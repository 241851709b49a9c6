#include "model/select/grouping.h"

#include "model/base/parallel.h"
#include "model/builder/stack_builder.h"
#include "model/select/resolve.h"

enum { NO_GROUP = 0, MOST_COPIES_AT_ONCE = 1 << 22, PREFETCH_DISTANCE = 64 };

struct grouper {
    const struct recording *recording;
    const struct scope *scope;
    unsigned side_count;
    struct key_table groups; /* (the group above, a value); the first is NO_GROUP */
    uint32_t *group_of;      /* by label set */
    bool drops_samples;

    /* The samples of threads are mixed, so as many groups as memory allows are placed in one pass.
     * A sample's key is where `copies` has its stack for its group. */
    uint32_t batch_size, batch_count;
    uint32_t *offsets; /* by label set: the key of the root */
    node_id *copies;   /* by key: the latest copy of a node, which may be of an earlier batch */

    struct stack_builder builder;
    node_id *group_nodes;
    node_id *places;            /* by sample: first its key, then its node */
    bool **taken_sets;          /* by part, then by label set */
    node_id *moves;             /* of the finished tree */
    struct sample_range bounds; /* of the samples that are taken */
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
    key_table_intern(&grouper->groups, key_of_pair(NO_GROUP, NO_FRAME));
    grouper->group_of = xcalloc(set_count, sizeof *grouper->group_of);
    for (label_set set = 0; set < set_count; set++) {
        bool is_taken =
            grouper->scope->admits[SIDE_NEW][set] || grouper->scope->admits[SIDE_OLD][set];
        bool is_used = recording->first_samples[set] != NO_SAMPLE;
        grouper->drops_samples |= is_used && !is_taken;
        if (is_used && is_taken)
            grouper->group_of[set] = group_for(grouper, selection, set);
    }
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

/* Copies what the group's tree lacks of a stack. Copies before `first_copy` are another batch's. */
static node_id place_stack(struct grouper *grouper, uint32_t key, uint32_t first_group,
                           node_id first_copy)
{
    const struct stacks *stacks = &grouper->recording->stacks;
    node_id node = key % stacks->count, *copies = grouper->copies + (key - node);
    for (; node != ROOT_NODE && copies[node] < first_copy; node = stacks->nodes[node].parent)
        array_push(&grouper->path, node);
    node_id copy =
        node == ROOT_NODE ? grouper->group_nodes[first_group + key / stacks->count] : copies[node];
    while (grouper->path.count) {
        node = grouper->path.items[--grouper->path.count];
        copy = copies[node] = stack_new_child(&grouper->builder, copy, stacks->nodes[node].frame);
    }
    return copy;
}

static struct sample_range part_of(const struct grouper *grouper, size_t part)
{
    return sample_range_part(grouper->bounds, grouper->part_count, part);
}

static void clear_part(const struct grouper *grouper, sample_id first, sample_id end, size_t index)
{
    struct sample_range part =
        sample_range_part((struct sample_range){first, end}, grouper->part_count, index);
    memset(grouper->places + part.first, 0xff, (part.end - part.first) * sizeof(node_id));
}

static void key_part(void *context, size_t index)
{
    const struct grouper *grouper = context;
    struct sample_range part = part_of(grouper, index);
    clear_part(grouper, 0, grouper->bounds.first, index);
    clear_part(grouper, grouper->bounds.end, grouper->recording->samples.count, index);
    clear_part(grouper, grouper->bounds.first, grouper->bounds.end, index);
    bool *taken = xcalloc(labels_set_count(&grouper->recording->labels), sizeof *taken);
    for (enum side side = 0; side < grouper->side_count; side++)
        scope_key_samples(grouper->scope, grouper->recording, side, part, grouper->offsets,
                          grouper->places, taken);
    grouper->taken_sets[index] = taken;
}

static void renumber_part(void *context, size_t index)
{
    const struct grouper *grouper = context;
    struct sample_range part = part_of(grouper, index);
    nodes_renumber(grouper->places + part.first, part.end - part.first, grouper->moves);
}

/* Gives each sample that is taken its key. Returns which groups have any, for the caller to free.
 */
static bool *key_samples(struct grouper *grouper)
{
    size_t set_count = labels_set_count(&grouper->recording->labels);
    grouper->offsets = xmalloc(set_count, sizeof *grouper->offsets);
    for (label_set set = 0; set < set_count; set++)
        grouper->offsets[set] =
            grouper->group_of[set] % grouper->batch_size * grouper->recording->stacks.count;
    grouper->taken_sets = xmalloc(grouper->part_count, sizeof *grouper->taken_sets);
    parallel_run(grouper->part_count, key_part, grouper);
    bool *has_samples = xcalloc(grouper->groups.keys.count, sizeof *has_samples);
    for (size_t part = 0; part < grouper->part_count; part++) {
        for (label_set set = 0; set < set_count; set++)
            has_samples[grouper->group_of[set]] |= grouper->taken_sets[part][set];
        free(grouper->taken_sets[part]);
    }
    free(grouper->taken_sets);
    free(grouper->offsets);
    return has_samples;
}

/* Lists the samples that are taken batch by batch, and says where each batch ends in the list. */
static sample_id *sort_into_batches(const struct grouper *grouper, uint32_t *ends)
{
    const struct samples samples = grouper->recording->samples;
    for (sample_id sample = grouper->bounds.first; sample < grouper->bounds.end; sample++)
        ends[grouper->group_of[samples.labels[sample]] / grouper->batch_size] +=
            grouper->places[sample] != NO_NODE;
    uint32_t taken = 0;
    for (uint32_t batch = 0; batch < grouper->batch_count; batch++) {
        taken += ends[batch];
        ends[batch] = taken - ends[batch];
    }
    sample_id *order = xmalloc(taken, sizeof *order);
    for (sample_id sample = grouper->bounds.first; sample < grouper->bounds.end; sample++)
        if (grouper->places[sample] != NO_NODE)
            order[ends[grouper->group_of[samples.labels[sample]] / grouper->batch_size]++] = sample;
    return order;
}

/* Takes a range of `order`, or of the samples themselves if that is NULL. */
static void place_batch(struct grouper *grouper, uint32_t first_group, const sample_id *order,
                        struct sample_range range)
{
    node_id *places = grouper->places, *copies = grouper->copies,
            first_copy = grouper->builder.stacks->count;
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t next = MIN(i + PREFETCH_DISTANCE, range.end - 1),
                 ahead = places[order ? order[next] : next];
        __builtin_prefetch(&copies[ahead == NO_NODE ? ROOT_NODE : ahead]);
        node_id *place = &places[order ? order[i] : i];
        if (*place != NO_NODE)
            *place = copies[*place] >= first_copy
                         ? copies[*place]
                         : place_stack(grouper, *place, first_group, first_copy);
    }
}

static void copy_stacks(struct grouper *grouper)
{
    uint32_t group_count = (uint32_t)grouper->groups.keys.count,
             node_count = grouper->recording->stacks.count;
    grouper->batch_size = MIN(MAX(MOST_COPIES_AT_ONCE / node_count, 1), group_count);
    grouper->batch_count = (group_count - 1) / grouper->batch_size + 1;
    bool *has_samples = key_samples(grouper);
    uint32_t *ends = xcalloc(grouper->batch_count, sizeof *ends);
    sample_id *order = grouper->batch_count > 1 ? sort_into_batches(grouper, ends) : NULL;
    grouper->copies = xcalloc((size_t)node_count * grouper->batch_size, sizeof *grouper->copies);
    stack_builder_reserve(&grouper->builder, (size_t)node_count * grouper->batch_size);
    grouper->group_nodes = no_nodes(group_count);
    grouper->group_nodes[NO_GROUP] = ROOT_NODE;
    for (uint32_t batch = 0, done = 0; batch < grouper->batch_count; done = ends[batch++]) {
        uint32_t first = batch * grouper->batch_size;
        for (uint32_t group = first; group < MIN(first + grouper->batch_size, group_count); group++)
            if (has_samples[group])
                place_group(grouper, group);
        place_batch(grouper, first, order,
                    order ? (struct sample_range){done, ends[batch]} : grouper->bounds);
    }
    free(has_samples);
    free(ends);
    free(order);
    free(grouper->copies);
    free(grouper->group_nodes);
    array_free(&grouper->path);
}

static node_id *grow_tree(struct grouper *grouper, struct stacks *stacks)
{
    size_t count = grouper->recording->samples.count;
    grouper->builder = stack_builder_start(stacks);
    stacks->repeats_siblings = grouper->recording->stacks.repeats_siblings;
    grouper->places = xmalloc(count, sizeof *grouper->places);
    grouper->bounds = scope_bounds(grouper->scope, grouper->recording, grouper->side_count);
    grouper->part_count = samples_part_count(&grouper->recording->samples);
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
