/* The stacks in one set of tables. Only those that samples use are checked and added. */
#pragma once

#include "loaders/formats/firefox/document.h"
#include "loaders/formats/firefox/natives.h"

struct firefox_frame {
    bool is_used;
    frame_id frame;  /* if the file names it */
    uint32_t native; /* else its number among the natives; NO_KEY for a frame with a name */
};

struct firefox_stacks {
    struct load *load;
    const struct tables *own, *shared; /* what the first lacks is in the second */
    struct natives *natives;
    node_id *nodes;    /* by stack; NO_NODE for one that is not used */
    uint64_t *samples; /* index 0 counts those without a stack; then by stack */
    struct firefox_frame *frames;
};

struct firefox_stacks firefox_stacks_new(struct load *load, const struct tables *own,
                                         const struct tables *shared, struct natives *natives);
void firefox_stacks_free(struct firefox_stacks *stacks);

/* Checks the stacks of a thread's samples, and asks for the names of their native frames. */
bool firefox_stacks_use(struct firefox_stacks *stacks, const struct tables *thread);

/* After natives_resolve(): adds the stacks in use to the builder, and counts them for
 * natives_report(). */
void firefox_stacks_build(struct firefox_stacks *stacks);

/* After that: the node for a cell of "samples.stack". */
static inline node_id firefox_stack_node(const struct firefox_stacks *stacks, int64_t stack)
{
    return stack < 0 ? ROOT_NODE : stacks->nodes[stack];
}
