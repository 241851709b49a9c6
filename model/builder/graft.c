#include "model/builder/graft.h"

#include "model/graph.h"

static unsigned sides_taken(const struct graft *graft)
{
    return graft->both_sides ? graft->source->side_count : 1;
}

static enum side target_side(const struct graft *graft, enum side side)
{
    return side == SIDE_NEW ? graft->side : SIDE_OLD;
}

/* What the source's stored values must be multiplied by; 0 if they cannot be stored. */
static int64_t align_scales(struct builder *builder, metric_id target, const struct metric *source)
{
    if (source->scale != 1 && !builder_allow_fractions(builder, target))
        return 0;
    return profile_metric(builder->profile, target)->scale / source->scale;
}

/* The number of samples is known only if it is known of all that went in. */
static void add_sample_count(struct measure *into, enum side side, const struct column *column,
                             int64_t count)
{
    int64_t *known = &into->metric.sample_count[side];
    bool unknown_before = into->columns[side].weight && !*known;
    if (unknown_before || (column->weight && !count) ||
        __builtin_add_overflow(*known, count, known))
        *known = 0;
}

static void copy_column(struct builder *builder, const struct graft *graft, metric_id metric,
                        enum side side, const node_id *places)
{
    const struct measure *from = &graft->source->measures.items[metric];
    metric_id target = graft->metrics[metric];
    struct measure *into = &builder->profile->measures.items[target];
    const struct column *column = &from->columns[side];
    enum side to = target_side(graft, side);

    int64_t factor = align_scales(builder, target, &from->metric);
    add_sample_count(into, to, column, from->metric.sample_count[side]);
    uint64_t weight;
    if (__builtin_mul_overflow(column->weight, factor, &weight))
        weight = UINT64_MAX;
    if (!builder_weigh(builder, target, to, weight))
        return;
    int64_t *self = into->columns[to].self;
    for (node_id node = 0; node < graft->source->node_count; node++)
        if (places[node] != NO_NODE)
            self[places[node]] += column->self[node] * factor;
}

static void copy_details(struct builder *builder, const struct graft *graft, const node_id *places)
{
    const struct profile *source = graft->source;
    struct symbols *symbols = builder->profile->symbols;
    array_reserve(&builder->profile->details.list, source->details.list.count);
    for (size_t i = 0; i < source->details.list.count; i++) {
        struct detail detail = source->details.list.items[i];
        node_id owner = places[detail.owner];
        if (owner == NO_NODE || (graft->skip_details && !detail.is_caveat))
            continue;
        if (symbols != source->symbols) {
            detail.key =
                symbols_intern_string(symbols, symbols_string(source->symbols, detail.key));
            detail.text =
                symbols_intern_string(symbols, symbols_string(source->symbols, detail.text));
        }
        details_add(&builder->profile->details, owner, &detail);
    }
}

void graft_values(struct builder *builder, const struct graft *graft, const node_id *cost_to,
                  const node_id *node_to)
{
    const struct profile *source = graft->source;
    for (metric_id metric = 0; metric < source->measures.count; metric++) {
        if (graft->metrics[metric] == NO_METRIC)
            continue;
        const node_id *places = profile_metric(source, metric)->per_node ? node_to : cost_to;
        for (enum side side = 0; side < sides_taken(graft); side++)
            copy_column(builder, graft, metric, side, places);
    }
    copy_details(builder, graft, node_to);
    origin_merge(&builder->profile->origin, &source->origin);
}

/* Whether no two nodes of the source can become one. */
static bool keeps_nodes_distinct(const struct builder *builder, const struct graft *graft)
{
    size_t frame_count = symbols_frame_count(builder->profile->symbols);
    /* For a small source, the check would cost more than it saves. */
    if (graft->source->repeats_siblings || graft->skip_optional_levels ||
        frame_count > (size_t)graft->source->node_count * 8)
        return false;
    bool *taken = xcalloc(frame_count, sizeof *taken);
    bool distinct = true;
    for (frame_id frame = 0; frame < symbols_frame_count(graft->source->symbols) && distinct;
         frame++) {
        distinct = !taken[graft->frames[frame]];
        taken[graft->frames[frame]] = true;
    }
    free(taken);
    return distinct;
}

/* Then a node can only meet one that the builder had before. Trees of one program often run alike,
 * so the first guess is the node after the last. */
static void place_distinct(struct builder *builder, const struct graft *graft, node_id *places)
{
    const struct profile *source = graft->source, *target = builder->profile;
    node_id known = target->node_count;
    builder_reserve(builder, source->node_count);
    for (node_id node = 1; node < source->node_count; node++) {
        struct node wanted = {places[source->nodes[node].parent],
                              graft->frames[source->nodes[node].frame]};
        node_id place = places[node - 1] + 1;
        if (place >= known || !profile_node_is(target, place, wanted))
            place = builder_find_child(builder, wanted.parent, wanted.frame, known);
        places[node] =
            place != NO_NODE ? place : builder_new_child(builder, wanted.parent, wanted.frame);
    }
}

static void place_any(struct builder *builder, const struct graft *graft, node_id *places)
{
    const struct profile *source = graft->source;
    bool apart = graft->keep_repeats && source->repeats_siblings;
    for (node_id node = 1; node < source->node_count; node++) {
        node_id parent = places[source->nodes[node].parent];
        frame_id frame = graft->frames[source->nodes[node].frame];
        if (graft->skip_optional_levels && node_is_optional_level(source, node))
            places[node] = parent;
        else if (apart && node_is_call(source, node))
            places[node] = builder_append(builder, parent, frame);
        else
            places[node] = builder_child(builder, parent, frame);
    }
}

void graft_tree(struct builder *builder, const struct graft *graft)
{
    node_id *places = xmalloc(graft->source->node_count, sizeof *places);
    places[ROOT_NODE] = ROOT_NODE;
    (keeps_nodes_distinct(builder, graft) ? place_distinct : place_any)(builder, graft, places);
    graft_values(builder, graft, places, places);
    free(places);
}

static void copy_graph_column(struct builder *builder, const struct graft *graft, metric_id metric,
                              enum side side, const uint32_t *entries)
{
    const struct profile *source = graft->source;
    metric_id target = graft->metrics[metric];
    int64_t factor = align_scales(builder, target, profile_metric(source, metric));
    const int64_t *values = profile_column(source, metric, side)->graph;
    for (size_t entry = 0; entry < graph_entry_count(source); entry++) {
        int64_t value;
        if (__builtin_mul_overflow(values[entry], factor, &value))
            builder_fail_overflow(builder, target);
        builder_add_to_graph(builder, entries[entry], target, target_side(graft, side), value);
    }
}

/* Where two functions become one, the sum of their totals may count a call twice. */
void graft_graph(struct builder *builder, const struct graft *graft)
{
    const struct profile *source = graft->source;
    struct key_table totals_taken = {0};
    uint32_t *entries = xmalloc(graph_entry_count(source), sizeof *entries);
    for (size_t entry = 0; entry < graph_entry_count(source); entry++) {
        struct graph_pair pair = graph_pair_at(source, entry);
        entries[entry] =
            builder_graph_entry(builder, graft->frames[pair.caller], graft->frames[pair.callee]);
        size_t taken = totals_taken.keys.count;
        builder->profile->graph_bounds.items[entries[entry]] |=
            source->graph_bounds.items[entry] ||
            (pair.caller == NO_FRAME && key_table_intern(&totals_taken, entries[entry]) < taken);
    }
    for (metric_id metric = 0; metric < source->measures.count; metric++)
        for (enum side side = 0; graft->metrics[metric] != NO_METRIC && side < sides_taken(graft);
             side++)
            copy_graph_column(builder, graft, metric, side, entries);
    key_table_free(&totals_taken);
    free(entries);
}

metric_id *graft_all_metrics(struct builder *builder, const struct profile *source)
{
    metric_id *metrics = xmalloc(source->measures.count, sizeof *metrics);
    for (metric_id metric = 0; metric < source->measures.count; metric++) {
        struct metric_spec spec = metric_spec_of(profile_metric(source, metric));
        metrics[metric] = builder_metric(builder, &spec);
    }
    return metrics;
}

/* Interns the source's frames as they are, and returns their ids for the caller to free. */
static frame_id *copy_frames(struct symbols *symbols, const struct symbols *source)
{
    frame_id *frames = xmalloc(symbols_frame_count(source), sizeof *frames);
    for (frame_id frame = 0; frame < symbols_frame_count(source); frame++) {
        /* A function's own frame precedes those of its sites. */
        frame_id plain = frame_function(source, frame)->frame;
        if (frame == plain) {
            struct function_spec function =
                symbols_function_spec(source, frame_function_id(source, frame));
            frames[frame] = symbols_intern_function(symbols, &function);
        } else {
            struct site_spec site = symbols_site_spec(source, frame);
            frames[frame] = symbols_intern_site(symbols, frames[plain], &site);
        }
    }
    return frames;
}

void graft_part(struct builder *builder, struct builder *part)
{
    const struct profile *source = part->profile;
    hash_index_free(&part->children);
    if ((!namer_ok(&part->namer, &part->failure) || error_is_set(&part->failure)) &&
        !error_is_set(&builder->failure))
        builder->failure = part->failure;
    if (profile_is_diff(source))
        builder_make_diff(builder);
    metric_id *metrics = graft_all_metrics(builder, source);
    frame_id *frames = copy_frames(builder->profile->symbols, source->symbols);
    struct graft graft = {source, frames, metrics, .both_sides = true, .keep_repeats = true};
    graft_tree(builder, &graft);
    free(frames);
    free(metrics);
    builder_free(part);
}

struct profile *graft_finish_part_of(struct builder *builder, const struct profile *source,
                                     struct error *error)
{
    builder_set_default_metric(builder, source->default_metric);
    struct profile *result = builder_finish(builder, error);
    for (metric_id metric = 0; result && metric < source->measures.count; metric++)
        memcpy(result->measures.items[metric].metric.grand_total,
               profile_metric(source, metric)->grand_total, sizeof(int64_t[SIDE_COUNT]));
    return result;
}
