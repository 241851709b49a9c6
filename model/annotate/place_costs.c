#include "model/annotate/place_costs.h"

#include "model/base/number.h"
#include "model/base/sorted.h"
#include "model/totals.h"

struct tallying {
    const struct profile *profile;
    metric_id metric;
    bool by_address;
    struct place_costs costs;
    struct key_table owners, places;
    ARRAY(node_id) counted_until; /* by place */
};

static uint32_t place_of(struct tallying *tallying, frame_id frame, uint32_t line)
{
    const struct symbols *symbols = tallying->profile->symbols;
    struct place_cost place = {frame_function_id(symbols, frame)};
    if (tallying->by_address) {
        place.address = symbols->sites.items[frame].address;
    } else {
        place.file = line ? frame_file(symbols, frame) : frame_function(symbols, frame)->file;
        place.line = line;
    }
    uint32_t owner = key_table_intern(&tallying->owners, key_of_pair(place.function, place.file));
    uint32_t number = key_table_intern(
        &tallying->places, tallying->by_address ? place.address : key_of_pair(owner, line));
    array_extend(&tallying->costs.list, number + 1, place);
    array_extend(&tallying->counted_until, number + 1, ROOT_NODE);
    return number;
}

static void offer_callee(struct place_cost *place, function_id callee, uint64_t weight)
{
    if (weight > place->callee_weight) {
        place->callee = callee;
        place->callee_weight = weight;
    }
}

static bool is_inlined(const struct profile *profile, node_id node)
{
    return profile->symbols->sites.items[profile->stacks.nodes[node].frame].is_inlined;
}

/* Goes through what the node calls and, for an instruction, through what was inlined into it. */
static void tally_calls(const struct tallying *tallying, struct place_cost *place, node_id caller,
                        enum side side)
{
    const struct profile *profile = tallying->profile;
    const int64_t *totals = totals_by_node(profile, tallying->metric, side);
    for (node_id node = caller + 1; node < profile->stacks.ends[caller];) {
        if (!tallying->by_address || !is_inlined(profile, node)) {
            offer_callee(place, node_function(profile, node), magnitude(totals[node]));
            node = profile->stacks.ends[node];
        } else if (node_function(profile, node) == place->function) {
            node = profile->stacks.ends[node];
        } else {
            place->cost[side].self += profile_self(profile, tallying->metric, side)[node++];
        }
    }
}

static void tally_node(struct tallying *tallying, node_id node)
{
    const struct profile *profile = tallying->profile;
    frame_id frame = profile->stacks.nodes[node].frame;
    uint32_t number = place_of(tallying, frame, profile->symbols->sites.items[frame].line);
    struct place_cost *place = &tallying->costs.list.items[number];
    bool is_outermost = node >= tallying->counted_until.items[number];
    for (enum side side = 0; side < profile->side_count; side++) {
        place->cost[side].self += profile_self(profile, tallying->metric, side)[node];
        tally_calls(tallying, place, node, side);
        if (profile_metric(profile, tallying->metric)->per_node)
            place->cost[side].total = place->cost[side].self;
        else if (is_outermost)
            place->cost[side].total += totals_by_node(profile, tallying->metric, side)[node];
    }
    if (is_outermost)
        tallying->counted_until.items[number] = profile->stacks.ends[node];
}

static void tally_tree(struct tallying *tallying, const bool *within, const bool *functions)
{
    for (node_id node = 1; node < tallying->profile->stacks.count; node++)
        if (functions[node_function(tallying->profile, node)] && (!within || within[node]))
            tally_node(tallying, node);
}

static void tally_graph_line(struct tallying *tallying, const struct graph_line *line)
{
    const struct profile *profile = tallying->profile;
    frame_id function = frame_function(profile->symbols, line->frame)->frame;
    uint32_t number = place_of(tallying, line->frame, line->number);
    uint32_t unplaced = place_of(tallying, function, 0);
    struct place_cost *place = &tallying->costs.list.items[number];
    struct cost *cost = &place->cost[line->side];
    cost->total = saturating_sum(cost->total, line->value);
    place->is_bound |= graph_line_is_in_cycle(profile->graph, profile->symbols, line);
    if (place->is_bound)
        cost->total = MIN(cost->total,
                          graph_function_total(profile->graph, function, line->metric, line->side));
    if (line->callee) {
        offer_callee(place, frame_function_id(profile->symbols, line->callee),
                     magnitude(line->value));
        return;
    }
    cost->self += line->value;
    struct cost *rest = &tallying->costs.list.items[unplaced].cost[line->side];
    rest->total = rest->self -= line->value;
}

static void tally_graph(struct tallying *tallying, const bool *functions)
{
    const struct profile *profile = tallying->profile;
    for (function_id id = 0; id < profile->symbols->functions.count; id++) {
        if (!functions[id])
            continue;
        uint32_t unplaced = place_of(tallying, profile->symbols->functions.items[id].frame, 0);
        for (enum side side = 0; side < profile->side_count; side++) {
            struct cost cost = totals_by_function(profile, tallying->metric, side)[id];
            cost.total = profile->graph->lines.bytes.size ? cost.self : cost.total;
            tallying->costs.list.items[unplaced].cost[side] = cost;
        }
    }
    for (struct graph_line_cursor at = graph_lines_start(&profile->graph->lines);
         graph_lines_next(&at);)
        if (at.line.metric == tallying->metric &&
            functions[frame_function_id(profile->symbols, at.line.frame)])
            tally_graph_line(tallying, &at.line);
}

static int by_place(const void *left, const void *right)
{
    const struct place_cost *a = left, *b = right;
    return a->function != b->function ? COMPARE(a->function, b->function)
           : a->file != b->file       ? COMPARE(a->file, b->file)
           : a->line != b->line       ? COMPARE(a->line, b->line)
                                      : COMPARE(a->address, b->address);
}

static struct place_costs finish(struct tallying *tallying)
{
    struct place_costs costs = tallying->costs;
    size_t kept = 0;
    for (size_t i = 0; i < costs.list.count; i++)
        if (memcmp(costs.list.items[i].cost, (struct cost[SIDE_COUNT]){0},
                   sizeof costs.list.items->cost) != 0)
            costs.list.items[kept++] = costs.list.items[i];
    costs.list.count = kept;
    if (kept)
        qsort(costs.list.items, kept, sizeof *costs.list.items, by_place);
    key_table_free(&tallying->owners);
    key_table_free(&tallying->places);
    array_free(&tallying->counted_until);
    return costs;
}

struct place_costs line_costs_new(struct site_scope scope, metric_id metric, const bool *functions)
{
    struct tallying tallying = {scope.profile, metric};
    const struct graph *graph = scope.profile->graph;
    if (graph && !scope.within &&
        (graph->lines.bytes.size || !symbols_have_lines(scope.profile->symbols)))
        tally_graph(&tallying, functions);
    else
        tally_tree(&tallying, scope.within, functions);
    return finish(&tallying);
}

struct place_costs address_costs_new(struct site_scope scope, metric_id metric,
                                     function_id function)
{
    struct tallying tallying = {scope.profile, metric, .by_address = true};
    struct node_range nodes = totals_function_nodes(scope.profile, function);
    for (size_t i = 0; i < nodes.count; i++)
        if (!scope.within || scope.within[nodes.items[i]])
            tally_node(&tallying, nodes.items[i]);
    return finish(&tallying);
}

struct place_range place_costs_of(const struct place_costs *costs, function_id function)
{
    size_t start = PARTITION_POINT(i, costs->list.count, costs->list.items[i].function < function),
           end = PARTITION_POINT(i, costs->list.count, costs->list.items[i].function <= function);
    return (struct place_range){end > start ? &costs->list.items[start] : NULL, end - start};
}

void costs_add(struct cost sums[SIDE_COUNT], const struct cost more[SIDE_COUNT])
{
    for (enum side side = 0; side < SIDE_COUNT; side++)
        sums[side] = (struct cost){saturating_sum(sums[side].self, more[side].self),
                                   saturating_sum(sums[side].total, more[side].total)};
}

int costs_hottest_first(const struct cost a[SIDE_COUNT], const struct cost b[SIDE_COUNT])
{
    amount of_a = fabsl((amount)a[SIDE_NEW].total - a[SIDE_OLD].total),
           of_b = fabsl((amount)b[SIDE_NEW].total - b[SIDE_OLD].total);
    return of_a != of_b ? COMPARE(of_b, of_a)
                        : COMPARE(magnitude(b[SIDE_NEW].self), magnitude(a[SIDE_NEW].self));
}

void site_scope_free(struct site_scope *scope)
{
    profile_release(scope->profile);
    free(scope->within);
}
