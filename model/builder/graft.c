#include "model/builder/graft.h"

#include "model/base/number.h"
#include "model/builder/samples.h"

/* A graft under way. The arrays are indexed by the source's ids. */
struct grafting {
    struct builder *builder;
    const struct graft *graft;
    bool is_part; /* of the builder's own run, so that both sides count and equal samples add up */
    node_id *nodes;
    label_set *sets; /* NO_KEY for a set whose samples are left out */
    sample_id *samples;
};

static bool is_module_node(const struct recording *recording, node_id node)
{
    const struct node *nodes = recording->stacks.nodes;
    return recording->origin.containment && nodes[node].parent == ROOT_NODE &&
           recording->stacks.ends[node] > node + 1 &&
           frame_function(recording->symbols, nodes[node + 1].frame)->module ==
               frame_function(recording->symbols, nodes[node].frame)->name;
}

bool recording_has_module_level(const struct recording *recording)
{
    for (node_id node = 1; node < recording->stacks.count; node = recording->stacks.ends[node])
        if (is_module_node(recording, node))
            return true;
    return false;
}

/* Whether no two nodes of the source can become one. */
static bool keeps_nodes_distinct(const struct builder *builder, const struct graft *graft)
{
    size_t frame_count = symbols_frame_count(builder_symbols(builder));
    /* For a small source, the check would cost more than it saves. */
    if (graft->source->stacks.repeats_siblings || graft->skip_module_level ||
        frame_count > (size_t)graft->source->stacks.count * 8)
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
    const struct stacks *source = &graft->source->stacks, *target = builder_stacks(builder);
    node_id known = target->count;
    stack_builder_reserve(&builder->stacks, source->count);
    for (node_id node = 1; node < source->count; node++) {
        struct node wanted = {places[source->nodes[node].parent],
                              graft->frames[source->nodes[node].frame]};
        node_id place = places[node - 1] + 1;
        if (place >= known || !stacks_node_is(target, place, wanted))
            place = stack_find_child(&builder->stacks, wanted.parent, wanted.frame, known);
        places[node] = place != NO_NODE
                           ? place
                           : stack_new_child(&builder->stacks, wanted.parent, wanted.frame);
    }
}

static void place_any(struct builder *builder, const struct graft *graft, node_id *places)
{
    const struct stacks *source = &graft->source->stacks;
    bool apart = graft->keep_repeats && source->repeats_siblings;
    for (node_id node = 1; node < source->count; node++) {
        node_id parent = places[source->nodes[node].parent];
        frame_id frame = graft->frames[source->nodes[node].frame];
        if (graft->skip_module_level && is_module_node(graft->source, node))
            places[node] = parent;
        else
            places[node] = apart ? builder_append(builder, parent, frame)
                                 : builder_child(builder, parent, frame);
    }
}

static string_id copy_string(const struct grafting *grafting, string_id string)
{
    return symbols_intern_string(builder_symbols(grafting->builder),
                                 symbols_string(grafting->graft->source->symbols, string));
}

static label_set copy_set(const struct grafting *grafting, label_set set)
{
    const struct graft *graft = grafting->graft;
    if (!grafting->is_part && recording_side_of(graft->source, set) == SIDE_OLD)
        return NO_KEY;
    struct label_range labels = labels_of(&graft->source->labels, set);
    for (size_t i = 0; i < labels.count; i++) {
        struct label label = labels.items[i];
        label.key = copy_string(grafting, label.key);
        label.unit = copy_string(grafting, label.unit);
        label.value = graft->frames[label.value];
        array_push(&grafting->builder->scratch, label);
    }
    return graft->side == SIDE_OLD ? builder_old_side(grafting->builder)
                                   : builder_intern_scratch(grafting->builder);
}

static void copy_samples(const struct grafting *grafting)
{
    const struct samples *from = &grafting->graft->source->samples;
    struct samples *to = &grafting->builder->recording->samples;
    samples_reserve(to, (size_t)to->count + from->count);
    for (sample_id sample = 0; sample < from->count; sample++) {
        label_set labels = grafting->sets[from->labels[sample]];
        node_id stack = grafting->nodes[from->stacks[sample]];
        int64_t time = sample_time(from, sample);
        sample_id *copy = &grafting->samples[sample];
        if (labels == NO_KEY)
            *copy = NO_SAMPLE;
        else if (grafting->is_part && time == NO_TIME)
            *copy = builder_sample(grafting->builder, stack, labels);
        else
            *copy = builder_new_sample(grafting->builder, stack, labels, time);
        if (*copy != NO_SAMPLE && sample_duration(from, sample))
            samples_set_duration(to, *copy, sample_duration(from, sample));
    }
}

/* What the source's stored values must be multiplied by; 0 if they cannot be stored. */
static int64_t align_scales(struct builder *builder, metric_id target, const struct metric *source)
{
    if (source->scale != 1 && !builder_allow_fractions(builder, target))
        return 0;
    return builder_metrics(builder)->items[target].scale / source->scale;
}

static void copy_values(const struct grafting *grafting, metric_id metric)
{
    struct builder *builder = grafting->builder;
    const struct graft *graft = grafting->graft;
    const struct metric *source = &graft->source->metrics.items[metric];
    const int64_t *from = graft->source->samples.values.items[metric];
    metric_id target = graft->metrics[metric];
    int64_t factor = align_scales(builder, target, source);
    uint64_t weight = 0;
    for (sample_id sample = 0; sample < graft->source->samples.count; sample++)
        weight += grafting->samples[sample] != NO_SAMPLE ? magnitude(from[sample]) : 0;

    /* The number of samples is known only if it is known of all that went in. */
    int64_t *known = &builder->recording->metrics.items[target].sample_count[graft->side];
    if ((builder->weights.items[target].sides[graft->side] && !*known) ||
        (weight && !source->sample_count[SIDE_NEW]) ||
        __builtin_add_overflow(*known, source->sample_count[SIDE_NEW], known))
        *known = 0;

    if (__builtin_mul_overflow(weight, factor, &weight))
        weight = UINT64_MAX;
    if (!builder_weigh(builder, target, graft->side, weight))
        return;
    int64_t *to = builder->recording->samples.values.items[target];
    for (sample_id sample = 0; sample < graft->source->samples.count; sample++)
        if (grafting->samples[sample] != NO_SAMPLE)
            to[grafting->samples[sample]] += from[sample] * factor;
}

static void copy_details(const struct grafting *grafting)
{
    const struct details *from = &grafting->graft->source->details;
    for (size_t i = 0; i < from->list.count; i++) {
        struct detail detail = from->list.items[i];
        bool is_of_whole = detail.owner == WHOLE_RECORDING;
        if ((!is_of_whole && grafting->samples[detail.owner - 1] == NO_SAMPLE) ||
            (grafting->graft->side == SIDE_OLD && !detail_affects_row(&detail)))
            continue;
        detail.key = copy_string(grafting, detail.key);
        detail.text = copy_string(grafting, detail.text);
        details_add(&grafting->builder->recording->details,
                    is_of_whole ? WHOLE_RECORDING : grafting->samples[detail.owner - 1] + 1,
                    &detail);
    }
}

static void copy_graph(struct builder *builder, const struct graft *graft,
                       const struct graph *source)
{
    struct graph *graph = builder_graph(builder);
    metric_id overflowed = graph_add_table(
        graph, source, (struct graph_mapping){graft->frames, graft->metrics, SIDE_NEW});
    for (metric_id metric = 0; metric < graft->source->metrics.count; metric++) {
        metric_id target = graft->metrics[metric];
        if (target != NO_METRIC && !graph_scale(graph, target,
                                                builder_metrics(builder)->items[target].scale /
                                                    graft->source->metrics.items[metric].scale))
            overflowed = target;
    }
    if (overflowed != NO_METRIC)
        builder_fail_overflow(builder, overflowed);
}

/* Adds to the builder's last run. */
static void copy_all(struct builder *builder, const struct graft *graft, bool is_part)
{
    const struct recording *source = graft->source;
    struct grafting grafting = {builder,
                                graft,
                                is_part,
                                xmalloc(source->stacks.count, sizeof(node_id)),
                                xmalloc(labels_set_count(&source->labels), sizeof(label_set)),
                                xmalloc(source->samples.count, sizeof(sample_id))};
    grafting.nodes[ROOT_NODE] = ROOT_NODE;
    (keeps_nodes_distinct(builder, graft) ? place_distinct : place_any)(builder, graft,
                                                                        grafting.nodes);
    for (label_set set = 0; set < labels_set_count(&source->labels); set++)
        grafting.sets[set] = copy_set(&grafting, set);
    copy_samples(&grafting);
    free(grafting.nodes);
    for (metric_id metric = 0; metric < source->metrics.count; metric++)
        if (graft->metrics[metric] != NO_METRIC)
            copy_values(&grafting, metric);
    copy_details(&grafting);
    origin_merge(builder_origin(builder), &source->origin);

    const struct run *run = &source->runs.items[0];
    array_last(&builder->recording->runs).labels = grafting.sets[NO_LABELS];
    builder_note_time(builder, run->start_time);
    builder_note_time(builder, run->end_time);
    if (run->graph)
        copy_graph(builder, graft, run->graph);
    free(grafting.sets);
    free(grafting.samples);
}

void graft_run(struct builder *builder, const struct graft *graft)
{
    struct recording *recording = builder->recording;
    struct run *last = &array_last(&recording->runs);
    if (builder->has_grafted_run) {
        last->end = recording->samples.count;
        array_push(&recording->runs, (struct run){recording->samples.count, .start_time = NO_TIME,
                                                  .end_time = NO_TIME});
    }
    builder->has_grafted_run = true;
    copy_all(builder, graft, false);
}

metric_id *graft_all_metrics(struct builder *builder, const struct recording *source)
{
    metric_id *metrics = xmalloc(source->metrics.count, sizeof *metrics);
    for (metric_id metric = 0; metric < source->metrics.count; metric++) {
        struct metric_spec spec = metric_spec_of(&source->metrics.items[metric]);
        metrics[metric] = builder_metric(builder, &spec);
    }
    return metrics;
}

static frame_id copy_frame(struct builder *to, const struct symbols *from, frame_id frame,
                           const frame_id *earlier)
{
    /* A function's own frame precedes those of its sites. */
    frame_id plain = frame_function(from, frame)->frame;
    if (frame != plain) {
        struct site_spec site = symbols_site_spec(from, frame);
        return builder_site(to, earlier[plain], &site);
    }
    struct function_spec function = symbols_function_spec(from, frame_function_id(from, frame));
    return symbols_intern_function(builder_symbols(to), &function);
}

static void absorb(struct builder *builder, struct builder *part, frame_mover *move, void *context)
{
    const struct recording *source = part->recording;
    builder_drop_indexes(part);
    if (builder_failure(part) && !error_is_set(&builder->failure))
        builder->failure = part->failure;
    builder->has_renamed |= part->has_renamed;
    metric_id *metrics = graft_all_metrics(builder, source);
    frame_id *frames = xmalloc(symbols_frame_count(source->symbols), sizeof *frames);
    for (frame_id frame = 0; frame < symbols_frame_count(source->symbols); frame++)
        frames[frame] = move && !frame_is_group(source->symbols, frame)
                            ? move(builder, source->symbols, frame, context)
                            : copy_frame(builder, source->symbols, frame, frames);
    copy_all(builder, &(struct graft){source, frames, metrics, .keep_repeats = true}, true);
    free(frames);
    free(metrics);
    builder_free(part);
}

void graft_part(struct builder *builder, struct builder *part)
{
    absorb(builder, part, NULL, NULL);
}

struct builder *graft_moved(struct builder *builder, frame_mover *move, void *context)
{
    struct builder *moved = builder_new(
        builder->input.key ? frame_name(builder_symbols(builder), builder->input.value).data : NULL,
        NULL);
    absorb(moved, builder, move, context);
    return moved;
}
