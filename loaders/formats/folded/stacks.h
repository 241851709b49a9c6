/* From the text of stacks to nodes, quickly. */
#pragma once

#include "model/builder/builder.h"

struct stack_step {
    size_t end; /* the offset in the stack at which the next frame starts */
    node_id node;
};

/* All zeros but for the builder to begin with. */
struct stack_walker {
    struct builder *builder;
    struct buffer previous;         /* the stack before */
    ARRAY(struct stack_step) steps; /* its frames */
    ARRAY(frame_id) frames; /* by string of the profile: the frame that is written so, if met */
};

/* The node at the end of the stack, or NO_NODE if the stack is too deep. */
node_id stack_walker_walk(struct stack_walker *walker, struct span stack);

void stack_walker_free(struct stack_walker *walker);
