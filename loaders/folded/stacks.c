#include "loaders/folded/stacks.h"

#include "loaders/folded/line.h"
#include "model/base/limits.h"

static frame_id frame_for(struct stack_walker *walker, struct span text)
{
    uint32_t id = string_table_intern(&walker->texts, text);
    if (id == walker->frames.count) {
        struct function_spec function;
        struct site_spec site;
        folded_parse_frame(text, &function, &site);
        frame_id plain = builder_function(walker->builder, &function);
        array_push(&walker->frames, builder_site(walker->builder, plain, &site));
    }
    return walker->frames.items[id];
}

/* Keeps the steps that the stack shares with the one before. Whether a semicolon ends a frame can
 * depend on the byte after it, so that must be shared too. */
static void resume(struct stack_walker *walker, struct span stack)
{
    size_t shared = span_common_prefix(buffer_span(&walker->previous), stack);
    while (walker->steps.count && array_last(&walker->steps).end >= shared)
        walker->steps.count--;
    walker->previous.size = shared;
    buffer_add(&walker->previous, span_skip(stack, shared));
}

node_id stack_walker_walk(struct stack_walker *walker, struct span stack)
{
    resume(walker, stack);
    struct stack_step step =
        walker->steps.count ? array_last(&walker->steps) : (struct stack_step){0, ROOT_NODE};
    for (struct span rest = span_skip(stack, step.end); rest.size;) {
        struct span text = folded_take_frame(&rest);
        if (!text.size)
            continue;
        if (walker->steps.count == LIMIT_STACK_DEPTH)
            return NO_NODE;
        step.node = builder_child(walker->builder, step.node, frame_for(walker, text));
        step.end = (size_t)(rest.data - stack.data);
        array_push(&walker->steps, step);
    }
    return step.node;
}

void stack_walker_free(struct stack_walker *walker)
{
    buffer_free(&walker->previous);
    array_free(&walker->steps);
    string_table_free(&walker->texts);
    array_free(&walker->frames);
}
