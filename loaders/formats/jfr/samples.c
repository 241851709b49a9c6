#include "loaders/formats/jfr/samples.h"

/* One chunk on its way into the builder. The arrays are indexed by the chunk's numbers. */
struct transfer {
    struct jfr_samples *samples;
    const struct jfr_chunk *chunk;
    struct jfr_settings settings;
    node_id *nodes;
    label_set *sets;
};

/* What an event adds to the metrics of its type. */
struct measure {
    const struct jfr_event_type *type; /* NULL if it adds nothing */
    int64_t each;                      /* the weight of each sample that the event counts */
};

static frame_id add_site(struct builder *builder, const struct jfr_tree *tree,
                         const struct jfr_site *site, frame_id *functions)
{
    frame_id *function = &functions[site->function];
    if (*function == NO_FRAME)
        *function = builder_function(builder, &tree->functions.items[site->function]);
    return builder_site(builder, *function, &(struct site_spec){.line = site->line});
}

static node_id *add_tree(struct builder *builder, const struct jfr_tree *tree)
{
    frame_id *functions = xcalloc(tree->functions.count, sizeof *functions);
    frame_id *frames = xcalloc(tree->sites.count, sizeof *frames);
    node_id *nodes = xmalloc(tree->nodes.count, sizeof *nodes);
    nodes[0] = ROOT_NODE;
    for (size_t i = 1; i < tree->nodes.count; i++) {
        struct jfr_node node = tree->nodes.items[i];
        if (frames[node.site] == NO_FRAME)
            frames[node.site] = add_site(builder, tree, &tree->sites.items[node.site], functions);
        nodes[i] = builder_child(builder, nodes[node.parent], frames[node.site]);
    }
    free(functions);
    free(frames);
    return nodes;
}

static label_set labels_of_event(const struct transfer *transfer, const struct jfr_event *event)
{
    const struct jfr_label_set *set = &transfer->chunk->labels.sets.items[event->labels];
    label_set *labels = &transfer->sets[event->labels];
    if (*labels == NO_LABELS)
        *labels =
            builder_thread(transfer->samples->builder,
                           &(struct thread_spec){set->thread, .tid = set->tid}, &set->subject, 1);
    return *labels;
}

/* The JDK reports some things through two events. */
static bool is_duplicate(const struct jfr_chunk *chunk, const struct jfr_event *event)
{
    if (event->kind != JFR_EXCEPTION_THROW)
        return event->kind == JFR_ALLOCATION_SAMPLE && chunk->has_tlab_events;
    const struct jfr_site *leaf = jfr_site_at(&chunk->tree, event->stack.leaf);
    return span_equal(chunk->tree.functions.items[leaf->function].name,
                      SPAN("java.lang.Error.<init>"));
}

static struct measure measure_event(const struct transfer *transfer, const struct jfr_event *event)
{
    const struct jfr_settings *settings = &transfer->settings;
    if (is_duplicate(transfer->chunk, event))
        return (struct measure){0};
    if (event->kind != JFR_EXECUTION_SAMPLE && event->kind != JFR_WALL_CLOCK_SAMPLE)
        return (struct measure){&jfr_event_types[event->kind], event->weight};
    struct span state = transfer->chunk->labels.sets.items[event->labels].subject.value;
    if (event->kind == JFR_WALL_CLOCK_SAMPLE || jfr_is_wall_sample(settings, state))
        return (struct measure){&jfr_event_types[JFR_WALL_CLOCK_SAMPLE],
                                jfr_wall_interval(settings)};
    return (struct measure){&jfr_event_types[JFR_EXECUTION_SAMPLE], jfr_cpu_interval(settings)};
}

/* Adds those that have events, in a fixed order and not in that of the events. */
static void add_metrics(const struct transfer *transfer)
{
    struct jfr_samples *samples = transfer->samples;
    for (size_t i = 0; i < transfer->chunk->events.count; i++) {
        struct measure measure = measure_event(transfer, &transfer->chunk->events.items[i]);
        if (!measure.type)
            continue;
        samples->has_metric[measure.type->count_metric] = true;
        samples->has_metric[measure.type->weight_metric] |= measure.each > 0;
        samples->has_metric[measure.type->duration_metric] = true;
    }
    bool has_default = false;
    for (enum jfr_metric metric = JFR_NO_METRIC + 1; metric < JFR_METRIC_COUNT; metric++) {
        if (!samples->has_metric[metric])
            continue;
        struct metric_spec spec = jfr_metric_spec(metric);
        samples->metrics[metric] = builder_metric(samples->builder, &spec);
        if (!has_default)
            builder_set_default_metric(samples->builder, samples->metrics[metric]);
        has_default = true;
    }
}

static void add_value(const struct jfr_samples *samples, sample_id sample, enum jfr_metric metric,
                      int64_t each, int64_t count)
{
    if (metric == JFR_NO_METRIC || !each)
        return;
    int64_t value;
    if (__builtin_mul_overflow(each, count, &value))
        builder_fail_overflow(samples->builder, samples->metrics[metric]);
    else
        builder_add_value(samples->builder, sample, samples->metrics[metric], value);
    if (jfr_metric_is_sampled(metric))
        builder_count_samples(samples->builder, samples->metrics[metric], count);
}

static void add_event(const struct transfer *transfer, const struct jfr_event *event)
{
    struct jfr_samples *samples = transfer->samples;
    struct builder *builder = samples->builder;
    struct measure measure = measure_event(transfer, event);
    const struct jfr_event_type *type = measure.type;
    if (!type)
        return;
    node_id stack = transfer->nodes[event->stack.leaf];
    label_set labels = labels_of_event(transfer, event);
    sample_id sample = builder_timed_sample(builder, stack, labels, event->time);
    add_value(samples, sample, type->count_metric, 1, event->count);
    /* A time range splits the duration of a wait but not its count, so each needs a sample. */
    if (type->count_metric && type->duration_metric)
        sample = builder_timed_sample(builder, stack, labels, event->time);
    add_value(samples, sample, type->weight_metric, measure.each, event->count);
    add_value(samples, sample, type->duration_metric, event->duration, 1);
    builder_end_sample(builder, sample, event->time + event->duration);

    samples->truncated_count += event->stack.is_truncated && !transfer->chunk->is_async_profiler;
    if (!jfr_is_timer_sample(event->kind))
        return;
    struct span frame_type = jfr_site_at(&transfer->chunk->tree, event->stack.leaf)->frame_type;
    if (frame_type.size)
        builder_sample_detail(builder, sample,
                              &(struct detail_spec){SPAN("frame type"), DETAIL_SET, frame_type});
}

void jfr_add_samples(struct jfr_samples *samples, const struct jfr_chunk *chunk)
{
    if (chunk->settings.are_known)
        samples->settings = chunk->settings;
    struct transfer transfer = {
        samples,
        chunk,
        chunk->is_async_profiler ? samples->settings : (struct jfr_settings){0},
        add_tree(samples->builder, &chunk->tree),
        xcalloc(chunk->labels.sets.count, sizeof(label_set)),
    };
    add_metrics(&transfer);
    for (size_t i = 0; i < chunk->events.count; i++)
        add_event(&transfer, &chunk->events.items[i]);
    free(transfer.nodes);
    free(transfer.sets);
}
