#include "loaders/formats/pprof/samples.h"

#include "loaders/formats/pprof/labels.h"
#include "loaders/formats/pprof/pruning.h"
#include "loaders/formats/pprof/types.h"
#include "model/base/limits.h"
#include "model/base/number.h"
#include "model/base/parallel.h"
#include "model/builder/stack_batch.h"

enum {
    MOST_BATCH_FRAMES = 1 << 26,
    MOST_BATCH_SAMPLES = 1 << 20,
    LEAST_PART_SAMPLES = 4096,
    PREFETCH_DISTANCE = 16,
};

struct part {
    ARRAY(frame_id) frames;
    struct error error;
};

struct batch {
    const struct pprof_samples *samples;
    size_t first, count; /* which samples */
    size_t metric_count;
    struct batch_stack *stacks;
    int64_t *values; /* by sample, then by metric */
    bool *has_labels;
    struct part *parts;
    size_t part_count;

    /* These last from batch to batch. */
    struct pprof_labels labels;
    sample_id added;    /* how many distinct samples there are */
    metric_id counting; /* NO_METRIC once it has a negative value: then its sum counts nothing */
    int64_t counts[SIDE_COUNT];
};

static struct cursor sample_body(const struct batch *batch, size_t index)
{
    return pprof_body(batch->samples->message, PPROF_PROFILE_SAMPLE, batch->first + index);
}

/* Stops as soon as the part has more than `most` frames. */
static void decode_locations(const struct pprof_locations *locations, struct cursor ids,
                             struct part *part, size_t most)
{
    const struct cursor start = ids;
    while (ids.rest.size && part->frames.count <= most) {
        uint32_t place =
            pprof_find_id(&locations->ids, cursor_listed_varint(&ids), "location", &start);
        if (place == NO_KEY)
            return;
        struct pprof_location location = locations->list.items[place];
        array_push(&part->frames, location.innermost);
        for (size_t i = 1; i < location.count; i++)
            array_push(&part->frames, locations->frames.items[location.first + i]);
    }
}

/* Returns how many values the sample has so far, which may be more than were stored. */
static size_t decode_values(const struct batch *batch, struct cursor list, int64_t *values,
                            size_t count)
{
    for (; cursor_more(&list); count++) {
        int64_t value = (int64_t)cursor_varint(&list);
        if (count < batch->metric_count &&
            __builtin_mul_overflow(value, batch->samples->factors[count], &values[count]))
            cursor_fail(&list, "this value overflows: it is past the limit of 2^63");
    }
    return count;
}

static bool decode_sample(struct batch *batch, size_t index, struct part *part)
{
    struct cursor sample = sample_body(batch, index);
    sample.error = &part->error;
    size_t first_frame = part->frames.count, value_count = 0;
    struct cursor rest = sample;
    for (struct wire_field field; wire_next(&rest, &field);) {
        if (field.number == PPROF_SAMPLE_LOCATION_ID && wire_expect_varints(&field))
            decode_locations(batch->samples->locations, field.body, part,
                             first_frame + LIMIT_STACK_DEPTH);
        else if (field.number == PPROF_SAMPLE_VALUE && wire_expect_varints(&field))
            value_count = decode_values(batch, field.body,
                                        &batch->values[index * batch->metric_count], value_count);
        else if (field.number == PPROF_SAMPLE_LABEL)
            batch->has_labels[index] = true;
    }
    size_t depth = part->frames.count - first_frame;
    if (depth > LIMIT_STACK_DEPTH)
        return cursor_fail(&sample, "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
    if (value_count != batch->metric_count)
        return cursor_fail(&sample, "expected a value for each of the %zu sample types, found %zu",
                           batch->metric_count, value_count);
    const bool *dropped = batch->samples->locations->dropped;
    frame_id *frames = part->frames.items + first_frame;
    size_t pruned = dropped ? pprof_pruned_count(dropped, frames, depth) : 0;
    if (pruned)
        memmove(frames, frames + pruned, (depth - pruned) * sizeof *frames);
    part->frames.count -= pruned;
    batch->stacks[index].depth = (uint32_t)(depth - pruned);
    return cursor_ok(&sample);
}

static void decode_part(void *context, size_t index)
{
    struct batch *batch = context;
    size_t first = part_start(batch->count, batch->part_count, index);
    size_t end = part_start(batch->count, batch->part_count, index + 1);
    struct part part = {0};
    array_reserve(&part.frames, 1);
    size_t decoded = first;
    while (decoded < end && decode_sample(batch, decoded, &part))
        decoded++;
    const frame_id *frames = part.frames.items;
    for (size_t i = first; i < decoded; frames += batch->stacks[i++].depth)
        batch->stacks[i].frames = frames;
    batch->parts[index] = part;
}

/* pprof writes the base of a diff with its values negated. */
static bool add_cost(struct batch *batch, size_t index, node_id node)
{
    struct builder *builder = batch->samples->builder;
    struct cursor body = sample_body(batch, index);
    struct pprof_label_set labels = {NO_LABELS};
    if (batch->has_labels[index])
        labels = pprof_labels_of(&batch->labels, body);
    sample_id sample = builder_sample(builder, node, labels.set);
    if (sample == batch->added) {
        pprof_labels_note(&batch->labels, labels, sample);
        batch->added++;
    }
    for (metric_id metric = 0; metric < batch->metric_count; metric++) {
        int64_t value = batch->values[index * batch->metric_count + metric];
        value = labels.side == SIDE_OLD && value != INT64_MIN ? -value : value;
        if (!builder_add_value(builder, sample, metric, value))
            return cursor_fail(&body, "%s", builder_failure(builder)->message);
        if (metric == batch->counting) {
            batch->counts[labels.side] += value;
            batch->counting = value < 0 ? NO_METRIC : metric;
        }
    }
    return cursor_ok(&body);
}

static void add_batch(struct batch *batch)
{
    const struct cursor *file = &batch->samples->message->file;
    parallel_run(batch->part_count, decode_part, batch);
    for (size_t i = 0; i < batch->part_count && cursor_ok(file); i++)
        *file->error = batch->parts[i].error;
    node_id *leaves = NULL;
    if (cursor_ok(file))
        leaves = builder_add_stacks(batch->samples->builder, batch->stacks, batch->count);
    for (size_t i = 0; i < batch->part_count; i++)
        array_free(&batch->parts[i].frames);
    for (size_t i = 0; leaves && i < batch->count && add_cost(batch, i, leaves[i]); i++)
        builder_prefetch_sample(batch->samples->builder,
                                leaves[MIN(i + PREFETCH_DISTANCE, batch->count - 1)]);
    free(leaves);
}

/* Each byte of a sample could name the location that has the most frames. */
static size_t batch_size(const struct pprof_samples *samples, size_t first, size_t metric_count)
{
    const struct pprof_message *message = samples->message;
    size_t left = pprof_count(message, PPROF_PROFILE_SAMPLE) - first;
    size_t most = MIN(left, MOST_BATCH_SAMPLES / metric_count);
    size_t most_bytes = MOST_BATCH_FRAMES / samples->locations->most_frames;
    size_t count = 0;
    for (size_t bytes = 0; count < most && bytes <= most_bytes; count++)
        bytes += pprof_body(message, PPROF_PROFILE_SAMPLE, first + count).rest.size;
    return count;
}

bool pprof_add_samples(const struct pprof_samples *samples)
{
    const struct pprof_message *message = samples->message;
    struct batch batch = {samples, .metric_count = pprof_count(message, PPROF_PROFILE_SAMPLE_TYPE),
                          .labels = {message, samples->builder},
                          .counting = pprof_counting_metric(message, samples->builder)};
    for (; batch.first < pprof_count(message, PPROF_PROFILE_SAMPLE) && cursor_ok(&message->file);
         batch.first += batch.count) {
        if (progress_cancelled(samples->progress)) {
            error_set(message->file.error, CANCELLED_MESSAGE);
            break;
        }
        batch.count = batch_size(samples, batch.first, batch.metric_count);
        batch.stacks = xmalloc(batch.count, sizeof *batch.stacks);
        batch.values = xmalloc(batch.count, batch.metric_count * sizeof *batch.values);
        batch.has_labels = xcalloc(batch.count, sizeof *batch.has_labels);
        batch.part_count = parallel_parts(batch.count, LEAST_PART_SAMPLES);
        batch.parts = xmalloc(batch.part_count, sizeof *batch.parts);
        add_batch(&batch);
        free(batch.parts);
        free(batch.has_labels);
        free(batch.values);
        free(batch.stacks);
    }
    pprof_count_samples(samples->builder, batch.counting, batch.counts);
    pprof_labels_free(&batch.labels);
    return cursor_ok(&message->file);
}
