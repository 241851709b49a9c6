/* The labels and samples of a builder. */
#include "model/builder/samples.h"

#include "model/base/limits.h"
#include "model/base/number.h"

static void push_label(struct builder *builder, const struct label_spec *spec)
{
    if (!spec->key.size || !spec->value.size)
        return;
    struct symbols *symbols = builder_symbols(builder);
    struct function_spec group = {spec->value, .flags = FUNCTION_GROUP};
    if (span_equal(spec->key, SPAN(LABEL_TRACK)))
        group.flags |= FUNCTION_TRACK;
    struct label label = {symbols_intern_string(symbols, spec->key), .is_number = spec->is_number};
    label.value = symbols_intern_function(symbols, &group);
    label.unit = symbols_intern_string(symbols, spec->unit);
    array_push(&builder->scratch, label);
}

/* An export of several inputs says itself where each sample came from. */
label_set builder_intern_scratch(struct builder *builder)
{
    bool needs_input = builder->input.key != NO_STRING;
    for (size_t i = 0; i < builder->scratch.count; i++)
        needs_input &= builder->scratch.items[i].key != builder->input.key;
    array_reserve(&builder->scratch, 1);
    if (needs_input)
        array_push(&builder->scratch, builder->input);
    label_set set =
        labels_intern(&builder->recording->labels, builder->scratch.items, builder->scratch.count);
    builder->scratch.count = 0;
    return set;
}

label_set builder_labels(struct builder *builder, const struct label_spec *labels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        push_label(builder, &labels[i]);
    return builder_intern_scratch(builder);
}

label_set builder_thread(struct builder *builder, const struct thread_spec *thread,
                         const struct label_spec *others, size_t other_count)
{
    const struct label_spec labels[] = {
        {SPAN(LABEL_TRACK), thread->title.size ? thread->title : thread->name},
        {SPAN(LABEL_THREAD), thread->name.size ? thread->name : thread->title},
        {SPAN(LABEL_TID), thread->tid},
        {SPAN(LABEL_PROCESS), thread->process},
        {SPAN(LABEL_PID), thread->pid},
        {SPAN(LABEL_CPU), thread->cpu},
    };
    for (size_t i = 0; i < ARRAY_LEN(labels); i++)
        push_label(builder, &labels[i]);
    return builder_labels(builder, others, other_count);
}

label_set builder_old_side(struct builder *builder)
{
    return builder_labels(builder, &(struct label_spec){SPAN(LABEL_BASE), SPAN("true")}, 1);
}

void builder_note_time(struct builder *builder, int64_t time)
{
    struct run *run = &array_last(&builder->recording->runs);
    if (time == NO_TIME)
        return;
    run->start_time = run_has_times(run) ? MIN(run->start_time, time) : time;
    run->end_time = MAX(run->end_time, time);
}

sample_id builder_new_sample(struct builder *builder, node_id stack, label_set labels, int64_t time)
{
    struct samples *samples = &builder->recording->samples;
    if (samples->count == LIMIT_SAMPLES) {
        error_set(&builder->failure, "the profile is past the limit of 2^31 samples");
        return 0;
    }
    return samples_add(samples, stack, labels, time);
}

static sample_id later_sample(struct builder *builder, node_id stack, label_set labels)
{
    const struct samples *samples = &builder->recording->samples;
    struct hash_probe probe =
        hash_index_probe(&builder->later_samples, hash_number(key_of_pair(stack, labels)));
    sample_id sample;
    while (hash_probe_next(&probe, &sample))
        if (samples->stacks[sample] == stack && samples->labels[sample] == labels)
            return sample;
    sample = builder_new_sample(builder, stack, labels, NO_TIME);
    hash_probe_insert(&probe, sample);
    return sample;
}

sample_id builder_sample(struct builder *builder, node_id stack, label_set labels)
{
    if (stack >= builder->first_samples.count) {
        size_t known = builder->first_samples.count, count = builder_stacks(builder)->count;
        array_reserve(&builder->first_samples, count);
        memset(builder->first_samples.items + known, 0, (count - known) * sizeof(sample_id));
        builder->first_samples.count = count;
    }
    sample_id *first = &builder->first_samples.items[stack];
    if (!*first)
        *first = builder_new_sample(builder, stack, labels, NO_TIME) + 1;
    return builder->recording->samples.labels[*first - 1] == labels
               ? *first - 1
               : later_sample(builder, stack, labels);
}

sample_id builder_timed_sample(struct builder *builder, node_id stack, label_set labels,
                               int64_t time)
{
    if (time == NO_TIME)
        return builder_sample(builder, stack, labels);
    builder_note_time(builder, time);
    return builder_new_sample(builder, stack, labels, time);
}

/* If the difference overflows, so does the length of the run, and the builder fails. */
void builder_end_sample(struct builder *builder, sample_id sample, int64_t end)
{
    struct samples *samples = &builder->recording->samples;
    int64_t start = sample_time(samples, sample), duration;
    if (start == NO_TIME || end <= start)
        return;
    builder_note_time(builder, end);
    if (!__builtin_sub_overflow(end, start, &duration))
        samples_set_duration(samples, sample, duration);
}

bool builder_weigh(struct builder *builder, metric_id metric, enum side side, uint64_t weight)
{
    uint64_t *sum = &builder->weights.items[metric].sides[side];
    if (weight > INT64_MAX - *sum)
        return builder_fail_overflow(builder, metric);
    *sum += weight;
    return true;
}

/* The two sides of one input share a limit. */
bool builder_add_value(struct builder *builder, sample_id sample, metric_id metric, int64_t value)
{
    if (!builder_weigh(builder, metric, SIDE_NEW, magnitude(value)))
        return false;
    builder->recording->samples.values.items[metric][sample] += value;
    return true;
}

void builder_drop_indexes(struct builder *builder)
{
    stack_builder_drop_index(&builder->stacks);
    array_free(&builder->first_samples);
    hash_index_free(&builder->later_samples);
}
