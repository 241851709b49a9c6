#include "model/line_costs.h"

#include "model/base/number.h"
#include "model/totals.h"

struct tally {
    struct line_cost line;
    node_id counted_until;
    bool is_of_function;
};

static int by_line(const void *a, const void *b)
{
    return COMPARE(((const struct line_cost *)a)->line, ((const struct line_cost *)b)->line);
}

static bool is_hotter(struct cost a, struct cost b)
{
    return a.total != b.total ? magnitude(a.total) > magnitude(b.total)
                              : magnitude(a.self) > magnitude(b.self);
}

struct line_costs line_costs_new(const struct profile *profile, metric_id metric,
                                 function_id function, const bool *within)
{
    const struct symbols *symbols = profile->symbols;
    const int64_t *self = profile_self(profile, metric, SIDE_NEW);
    const int64_t *totals = totals_by_node(profile, metric, SIDE_NEW);
    bool per_node = profile_metric(profile, metric)->per_node;
    string_id file = symbols->functions.items[function].file;
    struct line_costs costs = {.hottest = symbols->functions.items[function].line};
    struct key_table lines = {0};
    ARRAY(struct tally) tallies = {0};
    for (node_id node = 1; node < profile->stacks.count; node++) {
        if (within && !within[node])
            continue;
        frame_id frame = profile->stacks.nodes[node].frame;
        bool is_of_function = node_function(profile, node) == function;
        if (!is_of_function && (!file || frame_function(symbols, frame)->file != file))
            continue;
        uint32_t line = frame_line(symbols, frame);
        if (!line) {
            costs.unplaced += is_of_function ? self[node] : 0;
            continue;
        }
        costs.has_sites |= symbols->sites.items[frame].line != 0;
        uint32_t number = key_table_intern(&lines, line);
        if (number >= tallies.count)
            array_push(&tallies, (struct tally){.line.line = line});
        struct tally *tally = &tallies.items[number];
        tally->is_of_function |= is_of_function;
        tally->line.cost.self += self[node];
        if (per_node || node >= tally->counted_until) {
            tally->line.cost.total += per_node ? self[node] : totals[node];
            tally->counted_until = profile->stacks.ends[node];
        }
    }
    struct cost hottest = {0};
    for (size_t i = 0; i < tallies.count; i++) {
        const struct tally *tally = &tallies.items[i];
        if (tally->line.cost.self || tally->line.cost.total)
            array_push(&costs.lines, tally->line);
        if (tally->is_of_function && is_hotter(tally->line.cost, hottest)) {
            hottest = tally->line.cost;
            costs.hottest = tally->line.line;
        }
    }
    if (costs.lines.count)
        qsort(costs.lines.items, costs.lines.count, sizeof *costs.lines.items, by_line);
    array_free(&tallies);
    key_table_free(&lines);
    return costs;
}

void line_costs_free(struct line_costs *costs)
{
    array_free(&costs->lines);
}
