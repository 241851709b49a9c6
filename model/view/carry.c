#include "model/view/carry.h"

#include "model/base/number.h"
#include "model/totals.h"
#include "model/view/outline.h"

/* Ids mean nothing in another load, so there a function goes by its name, file and module. */
static uint64_t function_key(const struct symbols *symbols, function_id id, bool same_symbols)
{
    if (same_symbols)
        return id;
    struct function_spec spec = symbols_function_spec(symbols, id);
    struct span parts[] = {spec.name, span_base_name(spec.file), spec.module};
    uint64_t key = 0;
    for (size_t i = 0; i < ARRAY_LEN(parts); i++)
        key = hash_number(key) ^ hash_bytes(parts[i].data, parts[i].size);
    return key;
}

function_id carry_function(const struct symbols *from, function_id function,
                           const struct symbols *to)
{
    if (from == to)
        return function;
    uint64_t key = function_key(from, function, false);
    const struct function *wanted = &from->functions.items[function];
    function_id nearest = NO_FUNCTION;
    uint64_t least = UINT64_MAX;
    for (function_id id = 0; id < to->functions.count; id++) {
        const struct function *other = &to->functions.items[id];
        uint64_t distance = 2 * magnitude((int64_t)other->line - wanted->line) +
                            (other->discriminator != wanted->discriminator);
        if (distance < least && function_key(to, id, false) == key) {
            nearest = id;
            least = distance;
        }
    }
    return nearest;
}

/* What tells a row of `view` from its siblings, as finely as the other view can follow. */
static uint64_t row_key(const struct view *view, const struct row *row, const struct view *other)
{
    if (row->kind == ROW_HIDDEN)
        return UINT64_MAX;
    if (view->method->splits_samples)
        return row->source.index;
    if (view->profile == other->profile)
        return view_is_top_down(view) ? row->source.index : row->source.frame;
    return function_key(view->profile->symbols, row_function(view, row),
                        view->profile->symbols == other->profile->symbols);
}

struct carrier {
    const struct view *from;
    struct view *to;
    ARRAY(const struct row *) path; /* to the selection, by depth */
    ARRAY(struct row_pair) pending;
    struct row *selected;
};

static bool is_on_path(const struct carrier *carrier, const struct row *row)
{
    return row->depth < carrier->path.count && carrier->path.items[row->depth] == row;
}

/* Rows that are as they would be made anyway need no carrying, and most are. */
static bool was_touched(const struct carrier *carrier, const struct row *row)
{
    return (row->open && row->children) || row->open != row->parent->opens_below ||
           row->opens_below != row->parent->opens_below || is_on_path(carrier, row);
}

static void pair_children(struct carrier *carrier, struct row_pair parents)
{
    struct key_table keys = {0};
    ARRAY(const struct row *) touched = {0}; /* by number of key */
    for (uint32_t i = 0; i < parents.old->child_count; i++) {
        const struct row *old = &parents.old->children[i];
        if (!was_touched(carrier, old))
            continue;
        uint32_t number = key_table_intern(&keys, row_key(carrier->from, old, carrier->to));
        if (number >= touched.count)
            array_push(&touched, old);
        else if (is_on_path(carrier, old))
            touched.items[number] = old;
    }
    uint32_t count = touched.count ? outline_expand(carrier->to, parents.new) : 0;
    for (uint32_t i = 0; i < count; i++) {
        struct row *new = &parents.new->children[i];
        uint32_t number = key_table_find(&keys, row_key(carrier->to, new, carrier->from));
        if (number == NO_KEY || !touched.items[number])
            continue;
        array_push(&carrier->pending, (struct row_pair){touched.items[number], new});
        /* A row that is split into its single calls opens only the first of them. */
        if (carrier->to->profile->stacks.repeats_siblings)
            touched.items[number] = NULL;
    }
    array_free(&touched);
    key_table_free(&keys);
}

static bool is_on_same_line(const struct carrier *carrier, const struct row *old,
                            const struct row *new)
{
    return frame_line(carrier->from->profile->symbols, old->source.frame) ==
           frame_line(carrier->to->profile->symbols, new->source.frame);
}

/* Several rows may go by one key: the sites of a function, or namesakes in one file. */
static void offer_selection(struct carrier *carrier, struct row_pair pair)
{
    if (!carrier->selected || (is_on_same_line(carrier, pair.old, pair.new) &&
                               !is_on_same_line(carrier, pair.old, carrier->selected)))
        carrier->selected = pair.new;
}

struct row *carry_open_rows(const struct view *from, struct view *to, struct row_pair tops,
                            const struct row *selected)
{
    struct carrier carrier = {.from = from, .to = to};
    carrier.path.count = selected ? selected->depth + 1 : 0;
    array_reserve(&carrier.path, carrier.path.count);
    for (const struct row *row = selected; row && row->kind != ROW_ROOT; row = row->parent)
        carrier.path.items[row->depth] = row;

    array_push(&carrier.pending, tops);
    for (size_t next = 0; next < carrier.pending.count; next++) {
        struct row_pair pair = carrier.pending.items[next];
        pair.new->open = pair.old->open;
        pair.new->opens_below = pair.old->opens_below;
        if (pair.old == selected)
            offer_selection(&carrier, pair);
        pair_children(&carrier, pair);
    }
    array_free(&carrier.pending);
    array_free(&carrier.path);
    return carrier.selected;
}

/* How much a node is like the one that is looked for. The members count in this order. */
struct likeness {
    uint32_t rank; /* how near to the end of the wanted stack its function is; 0 if not on it */
    int32_t score; /* the frames of its own stack that are on that one, less those that are not */
    uint64_t cost;
};

static bool is_more_alike(struct likeness a, struct likeness b)
{
    return a.rank != b.rank     ? a.rank > b.rank
           : a.score != b.score ? a.score > b.score
                                : a.cost > b.cost;
}

/* `ranks` is by function. Without `by_stack`, any node of the function is as good as another. */
static node_id most_alike(const struct profile *profile, const uint32_t *ranks, bool by_stack,
                          metric_id metric)
{
    const int64_t *totals = totals_by_node(profile, metric, SIDE_NEW);
    int32_t *scores = xcalloc(profile->stacks.count, sizeof *scores);
    struct likeness best = {0, INT32_MAX, 0};
    node_id found = NO_NODE;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        uint32_t rank = ranks[node_function(profile, node)];
        if (by_stack)
            scores[node] = scores[profile->stacks.nodes[node].parent] + (rank ? 1 : -1);
        struct likeness likeness = {rank, scores[node], magnitude(totals[node])};
        if (is_more_alike(likeness, best)) {
            best = likeness;
            found = node;
        }
    }
    free(scores);
    return found;
}

node_id carry_node(const struct profile *from, node_id node, const struct profile *to,
                   metric_id metric)
{
    if (from == to)
        return node;
    bool same_symbols = from->symbols == to->symbols;
    struct key_table stack = {0}; /* numbered from the innermost */
    for (; node != ROOT_NODE; node = from->stacks.nodes[node].parent)
        key_table_intern(&stack,
                         function_key(from->symbols, node_function(from, node), same_symbols));
    uint32_t *ranks = xmalloc(to->symbols->functions.count, sizeof *ranks);
    for (function_id id = 0; id < to->symbols->functions.count; id++)
        ranks[id] = NO_KEY - key_table_find(&stack, function_key(to->symbols, id, same_symbols));
    node_id found = most_alike(to, ranks, true, metric);
    free(ranks);
    key_table_free(&stack);
    return found;
}

static struct row *heaviest_row_of(struct view *view, function_id function)
{
    uint32_t *ranks = xcalloc(view->profile->symbols->functions.count, sizeof *ranks);
    ranks[function] = 1;
    node_id node = most_alike(view->profile, ranks, false, view->options.metric);
    free(ranks);
    return outline_find_node(view, node);
}

static struct row *first_row_of(struct view *view, function_id function)
{
    for (struct row *row = outline_first(view); row; row = row_next_sibling(row))
        if (row_function(view, row) == function)
            return row;
    bool *functions = xcalloc(view->profile->symbols->functions.count, sizeof *functions);
    functions[function] = true;
    struct search *search = search_new(view->profile, functions);
    struct row *row = outline_first_match(view, search, NULL);
    search_free(search);
    return row;
}

struct row *row_of_function(struct view *view, function_id function)
{
    if (function == NO_FUNCTION)
        return NULL;
    return view_is_top_down(view) ? heaviest_row_of(view, function) : first_row_of(view, function);
}

struct row *carry_selection(const struct view *from, const struct row *selected, struct view *to)
{
    if (selected->kind == ROW_HIDDEN && selected->depth)
        selected = selected->parent;
    if (selected->kind != ROW_FUNCTION && selected->kind != ROW_GROUP)
        return NULL;
    function_id function =
        carry_function(from->profile->symbols, row_function(from, selected), to->profile->symbols);
    return row_of_function(to, function);
}
