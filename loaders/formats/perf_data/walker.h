/* Turns what a sample has kept of its stack into locations. Each thread needs a walker of its own.
 */
#pragma once

#include <pthread.h>

#include "loaders/formats/perf_data/address_space.h"
#include "loaders/formats/perf_data/sample.h"
#include "loaders/symbols/unwind/unwind.h"

/* What the walkers of a recording share. Set the members up to `lock`. */
struct walk_context {
    struct symbolizer *symbolizer;
    const struct architecture *architecture; /* NULL if its stacks cannot be unwound */
    bool is_swapped;
    pthread_mutex_t lock;
    ARRAY(struct call_frames *) call_frames; /* by module; NULL until it is needed */
};

void walk_context_free(struct walk_context *context);

/* A stack with the mappings of its time. */
struct stack_capture {
    struct raw_stack raw;
    struct address_space *user_space, *kernel_space;
};

enum stack_flaw {
    FLAW_NONE,
    FLAW_NO_CALLER, /* a recorded chain has nothing valid after its first user frame */
    FLAW_PAST_DUMP, /* the stack is deeper than what was kept of it */
    FLAW_COUNT,
};

struct location_list {
    ARRAY(location_id) locations;
};

struct walker;

struct walker *walker_new(struct walk_context *context);
void walker_free(struct walker *walker);

/* Appends the locations, the leaf first. */
enum stack_flaw walker_walk(struct walker *walker, const struct stack_capture *capture,
                            struct location_list *out);
