#include "model/timeline/lanes.h"

static int busier_first(const void *left, const void *right)
{
    const struct lane *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->group, b->group);
}

static uint32_t *list_lanes_of_sets(const struct lanes *lanes, const struct blocks *blocks)
{
    uint32_t *of_group = xmalloc(blocks->groups.count, sizeof *of_group);
    for (size_t group = 0; group < blocks->groups.count; group++)
        of_group[group] = NO_LANE;
    for (uint32_t lane = 0; lane < lanes->list.count; lane++)
        of_group[blocks->group_of_set[lanes->list.items[lane].set]] = lane;
    size_t set_count = labels_set_count(&blocks->timeline->profile->recording->labels);
    uint32_t *of_set = xmalloc(set_count, sizeof *of_set);
    for (label_set set = 0; set < set_count; set++) {
        uint32_t group = blocks->group_of_set[set];
        of_set[set] = group == NO_GROUP_INDEX ? NO_LANE : of_group[group];
    }
    free(of_group);
    return of_set;
}

struct lanes lanes_new(const struct blocks *blocks)
{
    struct activity_cell *sums = xcalloc(blocks->groups.count, sizeof *sums);
    for (size_t block = 0; block < blocks->count; block++)
        for (size_t group = 0; group < blocks->groups.count; group++)
            cell_add_cell(&sums[group], &block_cells(blocks, block)[group]);
    struct lanes lanes = {0};
    array_reserve(&lanes.list, 1);
    for (size_t i = 0; i < blocks->groups.count; i++) {
        struct sample_group group = blocks->groups.items[i];
        if (sums[i].has_samples)
            array_push(&lanes.list, (struct lane){group.node, group.set, sums[i].all.running});
    }
    free(sums);
    qsort(lanes.list.items, lanes.list.count, sizeof *lanes.list.items, busier_first);
    lanes.of_set = list_lanes_of_sets(&lanes, blocks);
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
