#include "model/filter/placement.h"

#include "model/builder/child_lists.h"

/* What the walk asks of every frame, in a table that is small enough to stay in the cache. */
enum frame_kind { KIND_UNMATCHED, KIND_MATCHED, KIND_GROUP, KIND_DROPPED };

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
    struct child_lists tree;
    const struct profile *source;
    const struct placement_rules *rules;
    struct placement placement;
    filter_set required; /* the filters that must have matched for a stack to be kept */
    bool keep_repeats;
    uint8_t *kinds;               /* by frame */
    frame_id *merged_frames;      /* by frame: what dedup makes of it; NULL if that changes none */
    ARRAY(const int64_t *) costs; /* the columns that add up along a stack */
    ARRAY(struct visit) visits;
    ARRAY(struct level) path; /* valid up to the depth of the last visit */
    uint32_t *depths;         /* by function: where on the path it was last put */
};

enum verdict { FRAME_STAYS, FRAME_GOES, STACK_GOES };

static enum verdict pass_filters(const struct walk *walk, filter_set own, filter_set *matched)
{
    const struct projection *projection = walk->rules->projection;
    for (size_t i = 0; i < projection->filter_count; i++) {
        filter_set bit = (filter_set)1 << i;
        bool matches = own & bit;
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
    enum frame_kind kind = walk->kinds[walk->source->stacks.nodes[node].frame];
    if (kind == KIND_GROUP)
        return FRAME_STAYS;
    if (kind == KIND_DROPPED)
        return STACK_GOES;
    return pass_filters(
        walk, kind == KIND_MATCHED ? walk->rules->matches[node_function(walk->source, node)] : 0,
        matched);
}

/* The depth that the frame's function returns to if recursion is folded here, else 0. */
static uint32_t folded_depth(const struct walk *walk, frame_id frame, uint32_t depth)
{
    enum recursion recursion = walk->rules->projection->recursion;
    if (recursion == RECURSION_KEEP || walk->kinds[frame] == KIND_GROUP)
        return 0;
    function_id function = frame_function_id(walk->source->symbols, frame);
    uint32_t candidate = recursion == RECURSION_FULL ? walk->depths[function] : depth;
    bool on_path =
        candidate <= depth &&
        frame_function_id(walk->source->symbols, walk->path.items[candidate].frame) == function;
    return on_path ? candidate : 0;
}

static void extend_path(struct walk *walk, struct visit *visit)
{
    frame_id frame = walk->source->stacks.nodes[visit->node].frame;
    uint32_t folded = folded_depth(walk, frame, visit->depth);
    visit->visible = true;
    visit->depth = folded ? folded : visit->depth + 1;
    if (folded)
        return;
    if (visit->depth == walk->path.count)
        array_push(&walk->path, (struct level){NO_FRAME, NO_NODE});
    visit->added = true;
    visit->replaced = walk->path.items[visit->depth];
    walk->path.items[visit->depth] =
        (struct level){walk->merged_frames ? walk->merged_frames[frame] : frame, NO_NODE};
    if (walk->depths) {
        uint32_t *depth = &walk->depths[frame_function_id(walk->source->symbols, frame)];
        visit->replaced_depth = *depth;
        *depth = visit->depth;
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
        bool apart = walk->keep_repeats && walk->kinds[next->frame] != KIND_GROUP;
        next->node = apart ? stack_append(walk->tree.builder, path[made].node, next->frame)
                           : child_lists_child(&walk->tree, path[made].node, next->frame);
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

static enum frame_kind kind_of(const struct walk *walk, frame_id frame)
{
    const struct symbols *symbols = walk->source->symbols;
    if (frame_is_group(symbols, frame))
        return KIND_GROUP;
    if (walk->rules->projection->drops_idle &&
        (frame_function(symbols, frame)->flags & FUNCTION_IDLE))
        return KIND_DROPPED;
    return walk->rules->matches[frame_function_id(symbols, frame)] ? KIND_MATCHED : KIND_UNMATCHED;
}

static void tabulate_frames(struct walk *walk)
{
    const struct symbols *symbols = walk->source->symbols;
    size_t count = symbols_frame_count(symbols);
    walk->kinds = xmalloc(count, sizeof *walk->kinds);
    for (frame_id frame = 0; frame < count; frame++)
        walk->kinds[frame] = (uint8_t)kind_of(walk, frame);
    if (!walk->rules->projection->dedup || count == symbols->functions.count)
        return;
    walk->merged_frames = xmalloc(count, sizeof *walk->merged_frames);
    for (frame_id frame = 0; frame < count; frame++)
        walk->merged_frames[frame] = frame_function(symbols, frame)->frame;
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
    struct walk walk = {child_lists_new(builder, source->stacks.count), source, rules};
    tabulate_frames(&walk);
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
    free(walk.kinds);
    free(walk.merged_frames);
    child_lists_free(&walk.tree);
    return walk.placement;
}
