#include "model/timeline/lanes.h"
#include "model/base/key_table.h"

static node_id group_of(const struct timeline *timeline, label_set set)
{
    const struct profile *selected = timeline->trail.selected;
    node_id node = selected->placement.cost_to[selected->recording->first_samples[set]];
    while (node_is_call(selected, node))
        node = selected->stacks.nodes[node].parent;
    return node;
}

static int busier_first(const void *left, const void *right)
{
    const struct lane *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->group, b->group);
}

static void sort_lanes(struct lanes *lanes, size_t set_count)
{
    qsort(lanes->list.items, lanes->list.count, sizeof *lanes->list.items, busier_first);
    uint32_t *ranks = xmalloc(lanes->list.count, sizeof *ranks);
    for (uint32_t rank = 0; rank < lanes->list.count; rank++)
        ranks[lanes->of_set[lanes->list.items[rank].set]] = rank;
    for (label_set set = 0; set < set_count; set++)
        if (lanes->of_set[set] != NO_LANE)
            lanes->of_set[set] = ranks[lanes->of_set[set]];
    free(ranks);
}

struct lanes lanes_new(const struct blocks *blocks)
{
    struct activity_cell *sums = xcalloc(blocks->set_count, sizeof *sums);
    for (size_t block = 0; block < blocks->count; block++)
        for (label_set set = 0; set < blocks->set_count; set++)
            cell_add_cell(&sums[set], &block_cells(blocks, block)[set]);
    struct lanes lanes = {.of_set = xmalloc(blocks->set_count, sizeof *lanes.of_set)};
    array_reserve(&lanes.list, 1);
    struct key_table groups = {0};
    for (label_set set = 0; set < blocks->set_count; set++) {
        lanes.of_set[set] = NO_LANE;
        if (!sums[set].has_samples || !timeline_admits(blocks->timeline, set))
            continue;
        node_id group = group_of(blocks->timeline, set);
        lanes.of_set[set] = key_table_intern(&groups, group);
        array_extend(&lanes.list, groups.keys.count, (struct lane){group, set});
        lanes.list.items[lanes.of_set[set]].weight += sums[set].all.running;
    }
    key_table_free(&groups);
    free(sums);
    sort_lanes(&lanes, blocks->set_count);
    return lanes;
}

void lanes_free(struct lanes *lanes)
{
    array_free(&lanes->list);
    free(lanes->of_set);
    lanes->of_set = NULL;
}

/* The value that all the admitted samples have for a key, or NO_FRAME. */
static frame_id common_label(const struct timeline *timeline, label_set own, struct span key)
{
    const struct recording *recording = timeline->profile->recording;
    frame_id common = recording_label(recording, own, key);
    for (label_set set = 0; common && set < labels_set_count(&recording->labels); set++) {
        frame_id value = recording_label(recording, set, key);
        if (timeline_admits(timeline, set) && value && value != common)
            return NO_FRAME;
    }
    return common;
}

void lane_add_name(struct buffer *out, const struct timeline *timeline, const struct lane *lane)
{
    const struct profile *selected = timeline->trail.selected;
    if (lane->group == ROOT_NODE) {
        frame_id thread = common_label(timeline, lane->set, SPAN(LABEL_TRACK));
        buffer_add(out, thread ? frame_name(selected->symbols, thread) : SPAN("all"));
        return;
    }
    ARRAY(frame_id) path = {0};
    for (node_id node = lane->group; node != ROOT_NODE; node = selected->stacks.nodes[node].parent)
        array_push(&path, selected->stacks.nodes[node].frame);
    while (path.count) {
        struct span name = frame_name(selected->symbols, path.items[--path.count]);
        buffer_add(out, name.size ? name : SPAN("(none)"));
        buffer_add_text(out, path.count ? " > " : "");
    }
    array_free(&path);
}
