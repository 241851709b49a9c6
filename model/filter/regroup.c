#include "model/filter/regroup.h"

#include "model/call_graph/regroup.h"
#include "model/filter/derive.h"

static bool is_regrouped(const struct function *function)
{
    return !(function->flags & (FUNCTION_GROUP | FUNCTION_SYNTHETIC));
}

static bool has_lines(const struct profile *profile)
{
    return symbols_have_lines(profile->symbols) ||
           (profile->graph && profile->graph->lines.bytes.size);
}

bool profile_has_granularity(const struct profile *profile, enum granularity granularity)
{
    if (granularity == GRANULARITY_FUNCTION || granularity == GRANULARITY_LINE)
        return granularity == GRANULARITY_FUNCTION || has_lines(profile);
    for (function_id id = 0; id < profile->symbols->functions.count; id++) {
        struct function_spec function = symbols_function_spec(profile->symbols, id);
        if (is_regrouped(&profile->symbols->functions.items[id]) &&
            granule_of(&function, granularity).size)
            return true;
    }
    return false;
}

static frame_id row_of_frame(struct symbols *symbols, frame_id frame, enum granularity granularity,
                             const frame_id *earlier)
{
    const struct function *function = frame_function(symbols, frame);
    uint32_t line = symbols->sites.items[frame].line;
    struct function_spec row;
    if (!is_regrouped(function) || (granularity == GRANULARITY_LINE && !line))
        return function->frame;
    if (granularity == GRANULARITY_LINE) {
        row = line_spec(symbols, frame, line);
    } else if (frame != function->frame) {
        return earlier[function->frame];
    } else {
        struct function_spec spec =
            symbols_function_spec(symbols, frame_function_id(symbols, frame));
        row = granule_spec(granule_name(&spec, granularity), granularity);
    }
    return symbols_intern_function(symbols, &row);
}

static struct placement place_rows(struct stack_builder *builder, const struct profile *source,
                                   const frame_id *rows, bool merges_repeats)
{
    node_id count = source->stacks.count;
    node_id *places = xcalloc(count, sizeof *places);
    for (node_id node = 1; node < count; node++) {
        node_id above = places[source->stacks.nodes[node].parent];
        frame_id row = rows[source->stacks.nodes[node].frame];
        bool is_repeat = merges_repeats && above != ROOT_NODE && node_is_call(source, node) &&
                         builder->stacks->nodes[above].frame == row;
        places[node] = is_repeat ? above : stack_child(builder, above, row);
    }
    return (struct placement){places, xcopy(places, count, sizeof *places)};
}

struct profile *profile_regroup(struct profile *source, enum granularity granularity)
{
    if (granularity == GRANULARITY_FUNCTION)
        return profile_share(source);
    struct symbols *symbols = symbols_extend(source->symbols);
    size_t frame_count = symbols_frame_count(symbols);
    frame_id *rows = xcalloc(frame_count, sizeof *rows);
    for (frame_id frame = 0; frame < frame_count; frame++)
        rows[frame] = row_of_frame(symbols, frame, granularity, rows);

    struct stacks stacks;
    struct stack_builder builder = stack_builder_start(&stacks);
    struct profile *profile = profile_derive(
        source, &builder, place_rows(&builder, source, rows, granularity != GRANULARITY_LINE));
    profile->symbols = profile->own_symbols = symbols;
    profile->granularity = granularity;
    /* Means are compared by the tables of the single runs, which know only functions. */
    if (source->graph && !source->averaging)
        profile->graph = granularity == GRANULARITY_LINE
                             ? graph_by_line(source->graph, &source->metrics, symbols)
                             : graph_regrouped(source->graph, &source->metrics, rows, symbols);
    free(rows);
    return profile;
}
