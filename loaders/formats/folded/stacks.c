#include "loaders/formats/folded/stacks.h"

#include "loaders/syntax/folded_line.h"
#include "model/base/limits.h"

static frame_id frame_for(struct stack_walker *walker, string_id id, struct span text)
{
    array_extend(&walker->frames, id + 1, NO_FRAME);
    if (walker->frames.items[id] == NO_FRAME) {
        struct function_spec function;
        struct site_spec site;
        folded_parse_frame(text, &function, &site);
        frame_id plain = builder_function(walker->builder, &function);
        walker->frames.items[id] = builder_site(walker->builder, plain, &site);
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

/* Takes several frames at once, so that their look-ups wait for memory together. */
static node_id descend(struct stack_walker *walker, node_id node, struct span stack,
                       struct span *rest)
{
    struct span texts[STRING_BATCH];
    size_t count = 0;
    do {
        texts[count] = folded_take_frame(rest);
        count += texts[count].size > 0;
    } while (rest->size && count < STRING_BATCH);
    string_id ids[STRING_BATCH];
    string_table_intern_batch(&builder_symbols(walker->builder)->strings, texts, count, ids);
    for (size_t i = 0; i < count; i++) {
        node = builder_child(walker->builder, node, frame_for(walker, ids[i], texts[i]));
        array_push(&walker->steps,
                   (struct stack_step){(size_t)(span_end(texts[i]) - stack.data) + 1, node});
    }
    return node;
}

node_id stack_walker_walk(struct stack_walker *walker, struct span stack)
{
    resume(walker, stack);
    struct stack_step step =
        walker->steps.count ? array_last(&walker->steps) : (struct stack_step){0, ROOT_NODE};
    for (struct span rest = span_skip(stack, step.end); rest.size;) {
        step.node = descend(walker, step.node, stack, &rest);
        if (walker->steps.count > LIMIT_STACK_DEPTH)
            return NO_NODE;
    }
    return step.node;
}

void stack_walker_free(struct stack_walker *walker)
{
    buffer_free(&walker->previous);
    array_free(&walker->steps);
    array_free(&walker->frames);
}
