/* The life of a builder, its functions and its notes. */
#include "model/builder/builder.h"

#include "model/base/limits.h"
#include "model/builder/samples.h"

struct builder *builder_new(const char *input, const struct renames *renames)
{
    struct builder *builder = xcalloc(1, sizeof *builder);
    struct recording *recording = builder->recording =
        recording_share(xcalloc(1, sizeof *recording));
    recording->symbols = symbols_new();
    builder->stacks = stack_builder_start(&recording->stacks);
    builder->renames = renames;
    samples_reserve(&recording->samples, 1);
    array_push(&recording->runs, (struct run){.start_time = NO_TIME, .end_time = NO_TIME});
    builder_labels(builder, &(struct label_spec){SPAN(LABEL_INPUT), span_of(input)}, 1);
    if (recording->labels.members.count)
        builder->input = recording->labels.members.items[0];
    return builder;
}

void builder_free(struct builder *builder)
{
    if (!builder)
        return;
    builder_drop_indexes(builder);
    recording_release(builder->recording);
    array_free(&builder->weights);
    array_free(&builder->scratch);
    namer_free(&builder->namer);
    free(builder);
}

const struct error *builder_failure(struct builder *builder)
{
    const struct run *run = &array_last(&builder->recording->runs);
    int64_t duration;
    if (builder->stacks.is_full)
        error_set(&builder->failure, "the tree is past the limit of 2^31 nodes");
    else if (__builtin_sub_overflow(run->end_time, run->start_time, &duration) ||
             duration == INT64_MAX)
        error_set(&builder->failure, "the times are further apart than the limit of 2^63 ns");
    return namer_ok(&builder->namer, &builder->failure) && !error_is_set(&builder->failure)
               ? NULL
               : &builder->failure;
}

static void sum_grand_totals(struct recording *recording)
{
    const struct samples *samples = &recording->samples;
    uint8_t *sides = xcalloc(labels_set_count(&recording->labels), sizeof *sides);
    for (label_set set = 0; set < labels_set_count(&recording->labels); set++) {
        sides[set] = (uint8_t)recording_side_of(recording, set);
        recording->has_old_side |= sides[set] == SIDE_OLD;
    }
    for (metric_id metric = 0; metric < recording->metrics.count; metric++)
        for (sample_id sample = 0; sample < samples->count; sample++)
            recording->metrics.items[metric].grand_total[sides[samples->labels[sample]]] +=
                samples->values.items[metric][sample];
    free(sides);
}

static bool settle(struct builder *builder)
{
    struct recording *recording = builder->recording;
    builder_drop_indexes(builder);
    node_id *moves = stack_builder_finish(&builder->stacks);
    nodes_renumber(recording->samples.stacks, recording->samples.count, moves);
    free(moves);
    if (stacks_are_deeper_than(&recording->stacks, LIMIT_STACK_DEPTH))
        return error_set(&builder->failure, "a stack is past the limit of %d frames",
                         LIMIT_STACK_DEPTH);
    array_last(&recording->runs).end = recording->samples.count;
    recording->no_value =
        builder_function(builder, &(struct function_spec){.flags = FUNCTION_GROUP});
    details_seal(&recording->details);
    sum_grand_totals(recording);
    recording->first_samples =
        samples_find_firsts(&recording->samples, labels_set_count(&recording->labels));
    recording->periods = samples_find_periods(&recording->samples);
    return true;
}

/* Whether V8 optimised a function is worth seeing, so one that ran in a single tier keeps its mark.
 */
static void show_single_tiers(struct symbols *symbols)
{
    struct site *sites = symbols->sites.items;
    struct key_table mixed = {0};
    for (frame_id frame = 0; frame < symbols_frame_count(symbols); frame++) {
        if (!sites[frame].variant ||
            !name_has_v8_tier(symbols_string(symbols, sites[frame].variant)))
            continue;
        frame_id own = frame_function(symbols, frame)->frame;
        if (sites[own].variant && sites[own].variant != sites[frame].variant)
            key_table_intern(&mixed, own);
        sites[own].variant = sites[frame].variant;
    }
    for (size_t i = 0; i < mixed.keys.count; i++)
        sites[mixed.keys.items[i]].variant = NO_STRING;
    key_table_free(&mixed);
}

struct recording *builder_finish(struct builder *builder, struct error *error)
{
    if (!builder_metrics(builder)->count)
        builder_samples_metric(builder);
    show_single_tiers(builder_symbols(builder));
    struct recording *recording = NULL;
    if (!builder_failure(builder) && settle(builder))
        recording = recording_share(builder->recording);
    else
        *error = builder->failure;
    builder_free(builder);
    return recording;
}

frame_id builder_function(struct builder *builder, const struct function_spec *spec)
{
    struct symbols *symbols = builder_symbols(builder);
    if (spec->flags & FUNCTION_KIND_FLAGS)
        return symbols_intern_function(symbols, spec);
    struct span written =
        builder->renames ? name_renamed(&builder->namer, builder->renames, spec->name) : spec->name;
    builder->has_renamed |= written.data != spec->name.data;
    struct function_spec function = *spec;
    function.name = name_stable(&builder->namer, written);
    frame_id frame = symbols_intern_function(symbols, &function);
    return function.name.size == written.size
               ? frame
               : symbols_intern_site(symbols, frame, &(struct site_spec){.variant = written});
}

struct function_spec builder_function_at(const struct builder *builder, node_id node)
{
    const struct symbols *symbols = builder_symbols(builder);
    return symbols_function_spec(
        symbols, frame_function_id(symbols, builder_stacks(builder)->nodes[node].frame));
}

struct graph *builder_graph(struct builder *builder)
{
    struct run *run = &array_last(&builder->recording->runs);
    return run->graph ? run->graph : (run->graph = graph_new());
}

struct detail builder_prepare_detail(struct builder *builder, const struct detail_spec *spec)
{
    struct detail detail = {
        .rule = (uint8_t)spec->rule,
        .unit = (uint8_t)spec->unit,
        .internal = spec->internal,
        .is_caveat = spec->is_caveat,
        .is_exempt = spec->is_exempt,
        .number = spec->number,
        .weight = spec->weight,
    };
    detail.key = symbols_intern_string(builder_symbols(builder), spec->key);
    detail.text = symbols_intern_string(builder_symbols(builder), spec->text);
    return detail;
}

void builder_attach_detail(struct builder *builder, sample_id sample, const struct detail *detail)
{
    details_add(&builder->recording->details, sample + 1, detail);
}

void builder_sample_detail(struct builder *builder, sample_id sample,
                           const struct detail_spec *spec)
{
    struct detail detail = builder_prepare_detail(builder, spec);
    builder_attach_detail(builder, sample, &detail);
}

void builder_detail(struct builder *builder, node_id stack, const struct detail_spec *spec)
{
    struct detail detail = builder_prepare_detail(builder, spec);
    details_add(&builder->recording->details,
                stack == ROOT_NODE ? WHOLE_RECORDING
                                   : builder_sample(builder, stack, NO_LABELS) + 1,
                &detail);
}
