#include "model/filter/placement.h"

/* A frame on the filtered path. Its node is made only once a stack through it is kept. */
struct level {
    frame_id frame;
    node_id node;
};

/* A node on the source's path, with the state of the walk below it. */
struct visit {
    node_id node, end;
    filter_set matched; /* the filters that have met a match on the way here */
    uint32_t depth;     /* of the filtered path */
    bool visible;       /* the node is the last of the filtered path, or was folded into it */
    bool kept;          /* some stack through it is kept */
    bool added;         /* it added the last level, in place of these: */
    struct level replaced;
    uint32_t replaced_depth;
};

struct walk {
    struct stack_builder *builder;
    const struct profile *source;
    const struct placement_rules *rules;
    struct placement placement;
    filter_set required; /* the filters that must have matched for a stack to be kept */
    bool keep_repeats;
    ARRAY(const int64_t *) costs; /* the columns that add up along a stack */
    ARRAY(struct visit) visits;
    ARRAY(struct level) path; /* valid up to the depth of the last visit */
    uint32_t *depths;         /* by function: where on the path it was last put */
};

enum verdict { FRAME_STAYS, FRAME_GOES, STACK_GOES };

static enum verdict pass_filters(const struct walk *walk, function_id function, filter_set *matched)
{
    const struct projection *projection = walk->rules->projection;
    for (size_t i = 0; i < projection->filter_count; i++) {
        filter_set bit = (filter_set)1 << i;
        bool matches = walk->rules->matches[function] & bit;
        bool matched_above = *matched & bit;
        if (matches)
            *matched |= bit;
        enum filter_kind kind = projection->filters[i].kind;
        if (kind == FILTER_IGNORE && matches)
            return STACK_GOES;
        if ((kind == FILTER_HIDE && matches) || (kind == FILTER_SHOW && !matches) ||
            (kind == FILTER_SHOW_FROM && !matches && !matched_above) ||
            (kind == FILTER_PRUNE_FROM && matched_above))
            return FRAME_GOES;
    }
    return FRAME_STAYS;
}

static enum verdict judge(const struct walk *walk, node_id node, filter_set *matched)
{
    const struct placement_rules *rules = walk->rules;
    function_id function = node_function(walk->source, node);
    if (!node_is_call(walk->source, node))
        return FRAME_STAYS;
    if (rules->projection->drops_idle &&
        (walk->source->symbols->functions.items[function].flags & FUNCTION_IDLE))
        return STACK_GOES;
    return pass_filters(walk, function, matched);
}

/* The depth that the function returns to if recursion is folded here, else 0. */
static uint32_t folded_depth(const struct walk *walk, function_id function, uint32_t depth)
{
    enum recursion recursion = walk->rules->projection->recursion;
    if (recursion == RECURSION_KEEP)
        return 0;
    uint32_t candidate = recursion == RECURSION_FULL ? walk->depths[function] : depth;
    bool on_path =
        candidate <= depth &&
        frame_function_id(walk->source->symbols, walk->path.items[candidate].frame) == function;
    return on_path ? candidate : 0;
}

static void extend_path(struct walk *walk, struct visit *visit)
{
    function_id function = node_function(walk->source, visit->node);
    uint32_t folded =
        node_is_call(walk->source, visit->node) ? folded_depth(walk, function, visit->depth) : 0;
    visit->visible = true;
    visit->depth = folded ? folded : visit->depth + 1;
    if (folded)
        return;
    if (visit->depth == walk->path.count)
        array_push(&walk->path, (struct level){NO_FRAME, NO_NODE});
    visit->added = true;
    visit->replaced = walk->path.items[visit->depth];
    frame_id frame = walk->rules->projection->dedup
                         ? walk->source->symbols->functions.items[function].frame
                         : walk->source->stacks.nodes[visit->node].frame;
    walk->path.items[visit->depth] = (struct level){frame, NO_NODE};
    if (walk->depths) {
        visit->replaced_depth = walk->depths[function];
        walk->depths[function] = visit->depth;
    }
}

static node_id make_path(struct walk *walk, uint32_t depth)
{
    struct level *path = walk->path.items;
    uint32_t made = depth;
    while (path[made].node == NO_NODE)
        made--;
    for (; made < depth; made++) {
        struct level *next = &path[made + 1];
        bool apart = walk->keep_repeats && !frame_is_group(walk->source->symbols, next->frame);
        next->node = apart ? stack_append(walk->builder, path[made].node, next->frame)
                           : stack_child(walk->builder, path[made].node, next->frame);
    }
    return path[depth].node;
}

static bool ends_a_stack(const struct walk *walk, node_id node)
{
    for (size_t i = 0; i < walk->costs.count; i++)
        if (walk->costs.items[i][node])
            return true;
    return walk->source->stacks.ends[node] == node + 1;
}

/* Returns the node to visit next. */
static node_id enter(struct walk *walk, node_id node)
{
    array_reserve(&walk->visits, walk->visits.count + 1);
    const struct visit *above = &array_last(&walk->visits);
    struct visit *visit = &walk->visits.items[walk->visits.count];
    *visit = (struct visit){.node = node,
                            .end = walk->source->stacks.ends[node],
                            .matched = above->matched,
                            .depth = above->depth};
    enum verdict verdict = judge(walk, node, &visit->matched);
    if (verdict == STACK_GOES)
        return visit->end;
    walk->visits.count++;
    if (verdict == FRAME_STAYS)
        extend_path(walk, visit);
    if ((visit->matched & walk->required) == walk->required && ends_a_stack(walk, node)) {
        walk->placement.cost_to[node] = make_path(walk, visit->depth);
        visit->kept = true;
    }
    return node + 1;
}

static void leave(struct walk *walk)
{
    const struct visit *visit = &walk->visits.items[--walk->visits.count];
    if (visit->kept) {
        array_last(&walk->visits).kept = true;
        if (visit->visible)
            walk->placement.node_to[visit->node] = walk->path.items[visit->depth].node;
    }
    if (visit->added) {
        walk->path.items[visit->depth] = visit->replaced;
        if (walk->depths)
            walk->depths[node_function(walk->source, visit->node)] = visit->replaced_depth;
    }
}

static void prepare(struct walk *walk)
{
    const struct profile *source = walk->source;
    const struct projection *projection = walk->rules->projection;
    walk->keep_repeats = source->stacks.repeats_siblings && !projection->dedup;
    for (size_t i = 0; i < projection->filter_count; i++)
        if (projection->filters[i].kind == FILTER_FOCUS ||
            projection->filters[i].kind == FILTER_SHOW_FROM)
            walk->required |= (filter_set)1 << i;
    for (metric_id metric = 0; metric < source->metrics.count; metric++)
        for (enum side side = 0; side < source->side_count; side++)
            if (!profile_metric(source, metric)->per_node)
                array_push(&walk->costs, profile_self(source, metric, side));
    if (projection->recursion == RECURSION_FULL)
        walk->depths = xcalloc(source->symbols->functions.count, sizeof *walk->depths);

    walk->placement =
        (struct placement){no_nodes(source->stacks.count), no_nodes(source->stacks.count)};
    walk->placement.node_to[ROOT_NODE] = ROOT_NODE;
    if (!walk->required)
        walk->placement.cost_to[ROOT_NODE] = ROOT_NODE;
    array_push(&walk->path, (struct level){NO_FRAME, ROOT_NODE});
    array_push(&walk->visits, (struct visit){.node = ROOT_NODE, .end = source->stacks.count});
}

struct placement place_nodes(struct stack_builder *builder, const struct profile *source,
                             const struct placement_rules *rules)
{
    struct walk walk = {.builder = builder, .source = source, .rules = rules};
    prepare(&walk);
    for (node_id node = 1; node < source->stacks.count;) {
        node = enter(&walk, node);
        while (walk.visits.count > 1 && array_last(&walk.visits).end <= node)
            leave(&walk);
    }
    array_free(&walk.costs);
    array_free(&walk.visits);
    array_free(&walk.path);
    free(walk.depths);
    return walk.placement;
}
