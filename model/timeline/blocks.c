#include "model/timeline/blocks.h"

#include "model/base/parallel.h"

/* With so many samples for each cell, the sums take little memory beside the samples. */
enum { LEAST_BLOCK_SIZE = 1 << 12, LEAST_SAMPLES_FOR_A_CELL = 16 };

static void sum_block(const struct blocks *blocks, size_t block)
{
    const struct timeline timeline = *blocks->timeline;
    const bool *is_summed = blocks->is_summed;
    const struct sample_range range = block_samples(blocks, block);
    struct activity_cell *cells = block_cells(blocks, block);
    unsigned thinning = thinning_for((double)(range.end - range.first) / (double)blocks->set_count);
    int64_t start = INT64_MAX, end = 0;
    for (sample_id sample = range.first; sample < range.end; sample++) {
        label_set set = timeline.samples.labels[sample];
        struct stretch stretch;
        if (!is_summed[set] || !timeline_stretch(&timeline, sample, &stretch))
            continue;
        start = MIN(start, stretch.time.start);
        end = MAX(end, interval_end(stretch.time));
        cell_add_sample(&cells[set], &timeline, stretch.node, usage_of(&stretch, 1),
                        votes_of(sample, thinning));
    }
    blocks->times[block] = end ? (struct interval){start, end - start} : (struct interval){0};
}

/* A branch on a mark could not be predicted, so the marked samples are listed first. */
static void mark_block(const struct blocks *blocks, size_t block)
{
    const struct timeline timeline = *blocks->timeline;
    const bool *marks = blocks->marks;
    const struct sample_range range = block_samples(blocks, block);
    struct activity_cell *cells = block_cells(blocks, block);
    for (label_set set = 0; set < blocks->set_count; set++)
        cells[set].marked = (struct usage){0};
    for (sample_id sample = range.first; marks && sample < range.end;) {
        sample_id marked[LEAST_BLOCK_SIZE] = {0};
        size_t count = 0;
        for (sample_id end = sample + (sample_id)MIN(range.end - sample, ARRAY_LEN(marked));
             sample < end; sample++) {
            node_id node = trail_node(&timeline.trail, sample, timeline.metric);
            marked[count] = sample;
            count += node != NO_NODE && marks[node];
        }
        for (size_t i = 0; i < count; i++) {
            struct stretch stretch;
            if (timeline_stretch(&timeline, marked[i], &stretch))
                usage_add(&cells[timeline.samples.labels[marked[i]]].marked, usage_of(&stretch, 1));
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
    struct block_job job = {blocks, visit, samples_part_count(&blocks->timeline->samples)};
    parallel_run(job.part_count, visit_part, &job);
}

struct blocks blocks_new(const struct timeline *timeline)
{
    struct blocks blocks = {timeline};
    blocks.set_count = labels_set_count(&timeline->profile->recording->labels);
    blocks.size = MAX(LEAST_BLOCK_SIZE, blocks.set_count * LEAST_SAMPLES_FOR_A_CELL);
    blocks.count = (timeline->samples.count + blocks.size - 1) / blocks.size;
    blocks.is_summed =
        xcopy(timeline->trail.selected->scope->admits[SIDE_NEW], blocks.set_count, sizeof(bool));
    blocks.times = xmalloc(blocks.count, sizeof *blocks.times);
    blocks.cells = xcalloc(blocks.count * blocks.set_count, sizeof *blocks.cells);
    visit_all(&blocks, sum_block);
    return blocks;
}

void blocks_free(struct blocks *blocks)
{
    free(blocks->is_summed);
    free(blocks->times);
    free(blocks->cells);
    *blocks = (struct blocks){0};
}

static bool can_reuse(const struct blocks *blocks, const struct timeline *timeline)
{
    for (label_set set = 0; set < blocks->set_count; set++)
        if (timeline_admits(timeline, set) && !blocks->is_summed[set])
            return false;
    return blocks->timeline && blocks->timeline->duration == timeline->duration &&
           blocks->timeline->profile->symbols == timeline->profile->symbols;
}

struct blocks blocks_reuse(const struct blocks *blocks, const struct timeline *timeline)
{
    if (!can_reuse(blocks, timeline))
        return (struct blocks){0};
    struct blocks copy = *blocks;
    copy.timeline = timeline;
    copy.is_summed = xcopy(blocks->is_summed, blocks->set_count, sizeof *copy.is_summed);
    copy.times = xcopy(blocks->times, blocks->count, sizeof *copy.times);
    copy.cells = xcopy(blocks->cells, blocks->count * blocks->set_count, sizeof *copy.cells);
    blocks_mark(&copy, NULL);
    return copy;
}

void blocks_mark(struct blocks *blocks, const bool *marks)
{
    blocks->marks = marks;
    visit_all(blocks, mark_block);
}
