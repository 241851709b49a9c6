#include "tests/bench/shapes.h"

#include <math.h>

#include "model/builder/builder.h"
#include "model/select/selection.h"

enum { DEEPEST_PROGRAM_STACK = 120, CALL_SITES = 24, LONG_NAME_BYTES = 10000 };

struct grower {
    struct builder *builder;
    uint64_t random, weights;
    uint32_t function_count; /* their frames are 1 to this */
};

uint64_t next_random(uint64_t *state)
{
    return hash_number(*state += UINT64_C(0x9e3779b97f4a7c15));
}

static double next_fraction(uint64_t *state)
{
    return ldexp((double)(next_random(state) >> 11), -53);
}

/* Below `bound`, and the more often small the higher `bias` is. */
static uint32_t pick_early(uint64_t *state, uint32_t bound, double bias)
{
    return (uint32_t)(bound * pow(next_fraction(state), bias));
}

static void add_functions(struct grower *grower, uint32_t count, size_t padding)
{
    static const char *const areas[] = {"storage", "network", "catalog",
                                        "planner", "session", "log"};
    static const char *const verbs[] = {"open", "encode", "compact", "find", "replicate", "poll"};
    struct buffer name = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char *area = areas[next_random(&grower->random) % ARRAY_LEN(areas)];
        const char *verb = verbs[next_random(&grower->random) % ARRAY_LEN(verbs)];
        name.size = 0;
        buffer_repeat(&name, 'n', padding);
        if (i % 4 == 0)
            buffer_printf(&name, "%s_%s_%u", area, verb, i);
        else if (i % 4 == 1)
            buffer_printf(&name, "app::%s::Engine%u::%s", area, i, verb);
        else if (i % 4 == 2)
            buffer_printf(&name, "com/acme/server/%s/Handler%u.%s", area, i, verb);
        else
            buffer_printf(&name, "std::map<app::%s::Key%u, std::unique_ptr<app::Entry> >::%s", area,
                          i, verb);
        builder_function(grower->builder, &(struct function_spec){buffer_span(&name)});
    }
    grower->function_count = count;
    buffer_free(&name);
}

/* Most stacks are seen once, and a few of them thousands of times. */
static void add_weight(struct grower *grower, node_id node)
{
    double rarity = 1e-5 + next_fraction(&grower->weights);
    builder_add(grower->builder, node, 0, (int64_t)fmax(1, pow(rarity, -0.8)));
}

/* A function always calls the same few others, and a quarter of all calls go to a small library. */
static frame_id pick_callee(struct grower *grower, frame_id caller)
{
    uint64_t site =
        hash_number(key_of_pair(caller, 1 + pick_early(&grower->random, CALL_SITES, 3)));
    uint32_t choices = grower->function_count / (site >> 62 ? 1 : 100);
    return 1 + (uint32_t)(((site & UINT32_MAX) * choices) >> 32);
}

static void grow_program(struct grower *grower, uint32_t stacks)
{
    const struct recording *recording = grower->builder->recording;
    ARRAY(uint8_t) depths = {0};
    array_push(&depths, 0);
    for (uint32_t i = 0; i < stacks; i++) {
        node_id node = pick_early(&grower->random, recording->stacks.count, 2);
        for (bool deeper = true; deeper && depths.items[node] < DEEPEST_PROGRAM_STACK;
             deeper = next_random(&grower->random) % 6) {
            uint8_t depth = depths.items[node];
            node = builder_child(grower->builder, node,
                                 pick_callee(grower, recording->stacks.nodes[node].frame));
            if (node == depths.count)
                array_push(&depths, (uint8_t)(depth + 1));
        }
        add_weight(grower, node);
    }
    array_free(&depths);
}

static bool grow(struct grower *grower, const char *shape, uint32_t size)
{
    node_id node = ROOT_NODE;
    if (strcmp(shape, "program") == 0 || strcmp(shape, "long") == 0) {
        add_functions(grower, 200 + size / 10, shape[0] == 'l' ? LONG_NAME_BYTES : 0);
        grow_program(grower, size);
    } else if (strcmp(shape, "deep") == 0) {
        add_functions(grower, 200, 0);
        for (uint32_t depth = 0; depth < size; depth++)
            node = builder_child(grower->builder, node, pick_callee(grower, depth));
        add_weight(grower, node);
    } else if (strcmp(shape, "wide") == 0) {
        add_functions(grower, size + 1, 0);
        node = builder_child(grower->builder, node, 1);
        for (uint32_t i = 0; i < size; i++)
            add_weight(grower, builder_child(grower->builder, node, i + 2));
    }
    return grower->function_count > 0;
}

struct profile *shape_grow(const char *shape, uint32_t size, uint64_t seed, uint64_t drift)
{
    struct grower grower = {builder_new(NULL, NULL), hash_number(seed),
                            hash_number(~seed) + hash_number(drift), 0};
    builder_metric(grower.builder, &(struct metric_spec){SPAN("samples")});
    bool has_grown = grow(&grower, shape, size);
    struct recording *recording = builder_finish(grower.builder, &(struct error){0});
    struct profile *profile = has_grown ? profile_of_all(recording) : NULL;
    recording_release(recording);
    return profile;
}
