#include "model/builder/stack_batch.h"

#include "model/base/parallel.h"
#include "tests/unit/support.h"

enum { MOST_STACKS = 30000, MOST_DEPTH = 12, FUNCTIONS = 3 };

static struct builder *builder_with_functions(void)
{
    struct builder *builder = builder_new(NULL, NULL);
    builder_metric(builder, &(struct metric_spec){.name = SPAN("samples")});
    for (size_t i = 0; i < FUNCTIONS; i++)
        builder_function(builder, &(struct function_spec){.name = {&"abc"[i], 1}});
    return builder;
}

TEST(two_batches_give_the_tree_that_single_walks_give)
{
    for (uint64_t round = 0; round < 20; round++) {
        struct builder *walked = builder_with_functions(), *batched = builder_with_functions();
        static frame_id frames[MOST_STACKS][MOST_DEPTH];
        static struct batch_stack stacks[MOST_STACKS];
        size_t count = round % 10 ? 300 : MOST_STACKS;
        parallel_set_jobs(3);
        uint64_t seed = round;
        for (size_t i = 0; i < count; i++) {
            stacks[i] = (struct batch_stack){frames[i], random_below(&seed, MOST_DEPTH + 1)};
            node_id node = ROOT_NODE;
            for (size_t level = stacks[i].depth; level--;) {
                frames[i][level] =
                    1 + (random_below(&seed, 3) ? 0 : random_below(&seed, FUNCTIONS));
                node = builder_child(walked, node, frames[i][level]);
            }
            builder_add(walked, node, 0, (int64_t)i);
        }
        for (size_t first = 0; first < count; first += count / 2) {
            node_id *leaves = builder_add_stacks(batched, stacks + first, count / 2);
            for (size_t i = 0; i < count / 2; i++)
                builder_add(batched, leaves[i], 0, (int64_t)(first + i));
            free(leaves);
        }
        struct profile *expected = whole_profile(builder_finish(walked, &(struct error){0}));
        struct profile *found = whole_profile(builder_finish(batched, &(struct error){0}));
        assert_same_profile(found, expected);
        profile_release(found);
        profile_release(expected);
    }
    parallel_set_jobs(0);
}
