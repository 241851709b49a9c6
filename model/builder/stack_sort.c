/* A radix sort from the outermost frame inwards. */
#include "model/builder/stack_sort.h"

#include "model/base/parallel.h"

enum { PREFETCH_DISTANCE = 32, LEAST_STACKS_FOR_A_THREAD = 1 << 12 };

/* Neighbouring stacks that agree in their outer `level` frames. */
struct range {
    uint32_t start, count, level;
};

struct range_list {
    ARRAY(struct range) list;
};

struct branch {
    uint32_t key; /* one more than its frame; 0 for the stacks that end */
    uint32_t start, count;
};

struct sort {
    struct sorted_stack *stacks, *spare;
    uint32_t *branches; /* by stack, while its range is being split */
    size_t frame_count;
    struct range_list shared; /* for the threads to take in turn */
    _Atomic size_t taken;
};

/* What one thread needs. */
struct sorter {
    struct sort *sort;
    uint32_t *key_branches; /* by key: one more than its place in `found`, or 0 */
    ARRAY(struct branch) found;
    struct range_list pending;
};

static struct batch_stack below(struct batch_stack stack, uint32_t level)
{
    return (struct batch_stack){stack.frames, stack.depth - level};
}

__attribute__((always_inline)) static inline void prefetch_frame(struct batch_stack stack,
                                                                 uint32_t level)
{
    __builtin_prefetch(stack.frames + (stack.depth > level ? stack.depth - level - 1 : 0));
}

/* Most nodes have one child, and comparing passes over a series of them at once. */
static uint32_t first_level_that_differs(const struct sorted_stack *stacks, struct range range)
{
    struct batch_stack common = below(stacks[0].stack, range.level);
    for (uint32_t i = 1; i < range.count && common.depth; i++) {
        prefetch_frame(stacks[MIN(i + PREFETCH_DISTANCE, range.count - 1)].stack, range.level);
        uint32_t shared = stacks_shared_depth(common, below(stacks[i].stack, range.level));
        common = (struct batch_stack){common.frames + common.depth - shared, shared};
    }
    return range.level + common.depth;
}

static void find_branches(struct sorter *sorter, struct range range)
{
    const struct sort *sort = sorter->sort;
    const struct sorted_stack *stacks = sort->stacks + range.start;
    uint32_t *branches = sort->branches + range.start;
    sorter->found.count = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        prefetch_frame(stacks[MIN(i + PREFETCH_DISTANCE, range.count - 1)].stack, range.level);
        struct batch_stack stack = below(stacks[i].stack, range.level);
        uint32_t key = stack.depth ? stack.frames[stack.depth - 1] + 1 : 0;
        uint32_t *place = &sorter->key_branches[key];
        if (!*place) {
            array_push(&sorter->found, (struct branch){key});
            *place = (uint32_t)sorter->found.count;
        }
        branches[i] = *place - 1;
        sorter->found.items[branches[i]].count++;
    }
}

/* A stable sort by one frame. The branches become pending, unless they are too small to be out of
 * order. */
static void split(struct sorter *sorter, struct range range)
{
    const struct sort *sort = sorter->sort;
    for (uint32_t i = 0; i < MIN(range.count, PREFETCH_DISTANCE); i++)
        prefetch_frame(sort->stacks[range.start + i].stack, range.level);
    range.level = first_level_that_differs(sort->stacks + range.start, range);
    find_branches(sorter, range);
    uint32_t start = range.start;
    for (size_t i = 0; i < sorter->found.count; i++) {
        struct branch *branch = &sorter->found.items[i];
        sorter->key_branches[branch->key] = 0;
        branch->start = start;
        if (branch->key && branch->count > 2)
            array_push(&sorter->pending.list,
                       (struct range){start, branch->count, range.level + 1});
        start += branch->count;
    }
    for (uint32_t i = range.start; i < start; i++)
        sort->spare[sorter->found.items[sort->branches[i]].start++] = sort->stacks[i];
    memcpy(sort->stacks + range.start, sort->spare + range.start,
           range.count * sizeof *sort->stacks);
}

/* Splits ranges until they are sorted. Those of at most `most_to_share` stacks go to the shared
 * list.
 */
static void sort_range(struct sorter *sorter, struct range whole, uint32_t most_to_share)
{
    array_push(&sorter->pending.list, whole);
    while (sorter->pending.list.count) {
        struct range range = sorter->pending.list.items[--sorter->pending.list.count];
        if (range.count <= most_to_share)
            array_push(&sorter->sort->shared.list, range);
        else
            split(sorter, range);
    }
}

static struct sorter sorter_new(struct sort *sort)
{
    return (struct sorter){sort, xcalloc(sort->frame_count + 1, sizeof(uint32_t))};
}

static void sorter_free(struct sorter *sorter)
{
    free(sorter->key_branches);
    array_free(&sorter->found);
    array_free(&sorter->pending.list);
}

static void sort_shared_ranges(void *context, size_t thread)
{
    (void)thread;
    struct sort *sort = context;
    struct sorter sorter = sorter_new(sort);
    for (size_t next; (next = sort->taken++) < sort->shared.list.count;)
        sort_range(&sorter, sort->shared.list.items[next], 0);
    sorter_free(&sorter);
}

static int larger_first(const void *left, const void *right)
{
    return COMPARE(((const struct range *)right)->count, ((const struct range *)left)->count);
}

struct sorted_stack *stacks_sort(const struct batch_stack *stacks, size_t count, size_t frame_count)
{
    struct sort sort = {xmalloc(count, sizeof *sort.stacks), xmalloc(count, sizeof *sort.spare),
                        xmalloc(count, sizeof *sort.branches), frame_count};
    for (uint32_t i = 0; i < count; i++)
        sort.stacks[i] = (struct sorted_stack){stacks[i], i};
    size_t threads = parallel_parts(count, LEAST_STACKS_FOR_A_THREAD);
    struct sorter first = sorter_new(&sort);
    array_reserve(&sort.shared.list, 1);
    if (count)
        sort_range(&first, (struct range){.count = (uint32_t)count}, (uint32_t)(count / threads));
    sorter_free(&first);
    qsort(sort.shared.list.items, sort.shared.list.count, sizeof(struct range), larger_first);
    parallel_run(threads, sort_shared_ranges, &sort);
    array_free(&sort.shared.list);
    free(sort.branches);
    free(sort.spare);
    return sort.stacks;
}
