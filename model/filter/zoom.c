#include "model/filter/zoom.h"

#include <inttypes.h>

#include "model/base/number.h"
#include "model/filter/derive.h"

/* By function, for the caller to free. A name in a command ends at its first NUL. */
static bool *functions_named(const struct symbols *symbols, struct span name)
{
    bool *named = xcalloc(symbols->functions.count, sizeof *named);
    for (function_id id = NO_FUNCTION + 1; id < symbols->functions.count; id++)
        named[id] = span_equal(
            span_of(symbols_string(symbols, symbols->functions.items[id].name).data), name);
    return named;
}

/* Removes a final "#N" and returns N, or 1 if there is none. */
static uint64_t take_ordinal(struct span *text)
{
    const char *mark = span_find_last(*text, '#');
    uint64_t ordinal;
    if (!mark || !parse_u64(span_between(mark + 1, span_end(*text)), &ordinal))
        return 1;
    *text = span_between(text->data, mark);
    return ordinal;
}

void zoom_describe(struct buffer *out, const struct profile *profile, node_id node)
{
    struct span name = span_of(function_name(profile->symbols, node_function(profile, node)).data);
    bool *named = functions_named(profile->symbols, name);
    uint32_t ordinal = 0;
    for (node_id other = 1; other <= node; other++)
        ordinal += named[node_function(profile, other)];
    free(named);
    buffer_add(out, name);
    if (ordinal > 1 || !name.size || span_find(name, '#'))
        buffer_printf(out, "#%" PRIu32, ordinal);
}

node_id zoom_find(const struct profile *profile, const char *text, struct error *error)
{
    struct span name = span_of(text);
    uint64_t wanted = take_ordinal(&name), seen = 0;
    bool *named = functions_named(profile->symbols, name);
    node_id found = NO_NODE;
    for (node_id node = 1; node < profile->stacks.count && found == NO_NODE; node++)
        if (named[node_function(profile, node)] && ++seen == wanted)
            found = node;
    free(named);
    if (found == NO_NODE)
        error_set(error, "cannot zoom into '%s': the tree has %" PRIu64 " row%s named '%.*s'", text,
                  seen, seen == 1 ? "" : "s", SPAN_ARG(name));
    return found;
}

struct profile *zoom_into(struct profile *source, node_id top)
{
    struct stacks stacks;
    struct stack_builder builder = stack_builder_start(&stacks);
    stacks.repeats_siblings = source->stacks.repeats_siblings;
    struct placement placement = {no_nodes(source->stacks.count), no_nodes(source->stacks.count)};
    for (node_id node = top; node < source->stacks.ends[top]; node++) {
        struct node original = source->stacks.nodes[node];
        placement.cost_to[node] = placement.node_to[node] = stack_new_child(
            &builder, node == top ? ROOT_NODE : placement.cost_to[original.parent], original.frame);
    }
    placement.node_to[ROOT_NODE] = ROOT_NODE;
    return profile_derive(source, &builder, placement);
}

bool *zoom_covers(const struct profile *merged, node_id top, const struct profile *split)
{
    ARRAY(function_id) path = {0}; /* from `top` up */
    do {
        array_push(&path, node_function(merged, top));
        top = merged->stacks.nodes[top].parent;
    } while (top != ROOT_NODE);
    bool *covered = xcalloc(split->stacks.count, sizeof *covered);
    size_t *steps_left = xmalloc(split->stacks.count, sizeof *steps_left);
    steps_left[ROOT_NODE] = path.count;
    for (node_id node = 1; node < split->stacks.count;) {
        size_t left = steps_left[split->stacks.nodes[node].parent];
        if (left && path.items[left - 1] != node_function(split, node)) {
            node = split->stacks.ends[node];
            continue;
        }
        steps_left[node] = left - (left > 0);
        covered[node] = steps_left[node] == 0;
        node++;
    }
    free(steps_left);
    array_free(&path);
    return covered;
}
