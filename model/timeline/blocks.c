#include "model/timeline/blocks.h"

#include "model/base/key_table.h"
#include "model/base/parallel.h"

/* The second keeps the sums a small part of the memory that the samples take. */
enum { LEAST_BLOCK_SIZE = 1 << 12, LEAST_SAMPLES_FOR_A_CELL = 16 };

static node_id group_of(const struct timeline *timeline, sample_id sample)
{
    const struct profile *selected = timeline->trail.selected;
    node_id node = selected->placement.cost_to[sample];
    while (node_is_call(selected, node))
        node = selected->stacks.nodes[node].parent;
    return node;
}

static void find_groups(struct blocks *blocks)
{
    const struct recording *recording = blocks->timeline->profile->recording;
    size_t set_count = labels_set_count(&recording->labels);
    blocks->group_of_set = xmalloc(set_count, sizeof *blocks->group_of_set);
    struct key_table nodes = {0};
    for (label_set set = 0; set < set_count; set++) {
        blocks->group_of_set[set] = NO_GROUP_INDEX;
        if (recording->first_samples[set] == NO_SAMPLE || !timeline_admits(blocks->timeline, set))
            continue;
        node_id node = group_of(blocks->timeline, recording->first_samples[set]);
        blocks->group_of_set[set] = key_table_intern(&nodes, node);
        array_extend(&blocks->groups, nodes.keys.count, (struct sample_group){node, set});
    }
    key_table_free(&nodes);
}

size_t blocks_part_count(const struct blocks *blocks)
{
    return parallel_parts(blocks->timeline->samples.count, LEAST_SAMPLES_FOR_A_THREAD);
}

static void sum_block(const struct blocks *blocks, size_t block)
{
    const struct timeline timeline = *blocks->timeline;
    const uint32_t *group_of_set = blocks->group_of_set;
    const struct sample_range range = block_samples(blocks, block);
    struct activity_cell *cells = block_cells(blocks, block);
    unsigned thinning =
        thinning_for((double)(range.end - range.first) / (double)MAX(blocks->groups.count, 1));
    int64_t start = INT64_MAX, end = 0;
    for (sample_id sample = range.first; sample < range.end; sample++) {
        uint32_t group = group_of_set[timeline.samples.labels[sample]];
        struct stretch stretch;
        if (group == NO_GROUP_INDEX || !timeline_stretch(&timeline, sample, &stretch))
            continue;
        start = MIN(start, stretch.time.start);
        end = MAX(end, interval_end(stretch.time));
        cell_add_sample(&cells[group], &timeline, stretch.node, usage_of(&stretch, 1),
                        votes_of(sample, thinning));
    }
    blocks->times[block] = end ? (struct interval){start, end - start} : (struct interval){0};
}

/* A branch on a mark could not be predicted, so the marked samples are listed first. */
static void mark_block(const struct blocks *blocks, size_t block)
{
    const struct timeline timeline = *blocks->timeline;
    const uint32_t *group_of_set = blocks->group_of_set;
    const bool *marks = blocks->marks;
    const struct sample_range range = block_samples(blocks, block);
    struct activity_cell *cells = block_cells(blocks, block);
    for (size_t group = 0; group < blocks->groups.count; group++)
        cells[group].marked = (struct usage){0};
    for (sample_id sample = range.first; marks && sample < range.end;) {
        sample_id marked[LEAST_BLOCK_SIZE];
        size_t count = 0;
        for (sample_id end = sample + MIN(range.end - sample, ARRAY_LEN(marked)); sample < end;
             sample++) {
            node_id node = trail_node(&timeline.trail, sample, timeline.metric);
            marked[count] = sample;
            count += node != NO_NODE && marks[node];
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t group = group_of_set[timeline.samples.labels[marked[i]]];
            struct stretch stretch;
            if (group != NO_GROUP_INDEX && timeline_stretch(&timeline, marked[i], &stretch))
                usage_add(&cells[group].marked, usage_of(&stretch, 1));
        }
    }
}

struct block_job {
    const struct blocks *blocks;
    void (*visit)(const struct blocks *blocks, size_t block);
    size_t part_count;
};

static void visit_part(void *context, size_t part)
{
    const struct block_job *job = context;
    size_t end = part_start(job->blocks->count, job->part_count, part + 1);
    for (size_t block = part_start(job->blocks->count, job->part_count, part); block < end; block++)
        job->visit(job->blocks, block);
}

static void visit_all(const struct blocks *blocks,
                      void (*visit)(const struct blocks *blocks, size_t block))
{
    struct block_job job = {blocks, visit, blocks_part_count(blocks)};
    parallel_run(job.part_count, visit_part, &job);
}

struct blocks blocks_new(const struct timeline *timeline)
{
    struct blocks blocks = {timeline};
    find_groups(&blocks);
    blocks.size = MAX(LEAST_BLOCK_SIZE, blocks.groups.count * LEAST_SAMPLES_FOR_A_CELL);
    blocks.count = (timeline->samples.count + blocks.size - 1) / blocks.size;
    blocks.times = xmalloc(blocks.count, sizeof *blocks.times);
    blocks.cells = xcalloc(blocks.count * blocks.groups.count, sizeof *blocks.cells);
    visit_all(&blocks, sum_block);
    return blocks;
}

void blocks_free(struct blocks *blocks)
{
    array_free(&blocks->groups);
    free(blocks->group_of_set);
    free(blocks->times);
    free(blocks->cells);
    *blocks = (struct blocks){0};
}

void blocks_mark(struct blocks *blocks, const bool *marks)
{
    blocks->marks = marks;
    visit_all(blocks, mark_block);
}
