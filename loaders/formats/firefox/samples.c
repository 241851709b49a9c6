#include "loaders/formats/firefox/samples.h"

#include "model/base/number.h"

enum { CPU_SCALE = 1000 }; /* 10^FIREFOX_CPU_DIGITS */

/* Where the values of a thread go. Those that it lacks are NO_METRIC. */
struct thread_metrics {
    metric_id count; /* the weight, as samples or as bytes */
    metric_id time, cpu;
    int64_t time_per_weight; /* in nanoseconds */
    int64_t cpu_divisor;     /* which turns a cell into nanoseconds */
};

static bool counts_samples(const struct firefox_thread *thread)
{
    return !thread->weight_type.size || span_equal(thread->weight_type, SPAN("samples"));
}

static metric_id time_metric(struct builder *builder, struct span name)
{
    return builder_metric(builder, &(struct metric_spec){name, UNIT_NANOSECONDS});
}

static bool choose_metrics(const struct firefox_document *document,
                           const struct firefox_thread *thread, struct load *load,
                           struct thread_metrics *metrics)
{
    enum { MILLISECOND = 1000000 };
    struct builder *builder = load->builder;
    *metrics = (struct thread_metrics){NO_METRIC, NO_METRIC, NO_METRIC};
    if (counts_samples(thread)) {
        metrics->count = builder_samples_metric(builder);
        metrics->time_per_weight = document->interval;
    } else if (span_equal(thread->weight_type, SPAN("tracing-ms"))) {
        metrics->time_per_weight = MILLISECOND;
    } else if (span_equal(thread->weight_type, SPAN("bytes"))) {
        metrics->count = builder_metric(builder, &(struct metric_spec){SPAN("bytes"), UNIT_BYTES});
    } else {
        return error_at(&load->error, thread->tables.columns[SAMPLE_STACK].position,
                        "expected 'weightType' to be samples, tracing-ms or bytes, found '%.*s'",
                        SPAN_ARG(thread->weight_type));
    }
    if (metrics->time_per_weight)
        metrics->time = time_metric(builder, SPAN("time"));
    /* The third unit, variable CPU cycles, is no time. */
    if (span_equal(document->cpu_unit, SPAN("\xc2\xb5s")))
        metrics->cpu_divisor = 1;
    else if (span_equal(document->cpu_unit, SPAN("ns")))
        metrics->cpu_divisor = CPU_SCALE;
    if (metrics->cpu_divisor && thread->tables.columns[SAMPLE_CPU].cells.count)
        metrics->cpu = time_metric(builder, SPAN("cpu"));
    return true;
}

/* Firefox gives the main thread of every process the same name. */
static label_set labels_of_thread(const struct firefox_thread *thread, struct builder *builder)
{
    bool is_named_after_process =
        thread->process.size && span_equal(thread->name, SPAN("GeckoMain"));
    struct thread_spec spec = {is_named_after_process ? thread->process : thread->name,
                               .tid = thread->tid, .process = thread->process, .pid = thread->pid};
    return builder_thread(builder, &spec, NULL, 0);
}

/* The number of rows that all the columns have. */
static size_t count_rows(const struct firefox_thread *thread, struct load *load)
{
    const struct column *columns = thread->tables.columns;
    size_t stacks = columns[SAMPLE_STACK].cells.count, rows = stacks;
    const enum column_id others[] = {SAMPLE_TIME, SAMPLE_TIME_DELTA, SAMPLE_WEIGHT};
    for (size_t i = 0; i < ARRAY_LEN(others); i++) {
        const struct column *column = &columns[others[i]];
        if (!column->cells.count || column->cells.count == stacks)
            continue;
        load_incomplete(load, column->position, "there are %zu samples but %zu entries in %s",
                        stacks, column->cells.count, firefox_column_name(others[i]));
        rows = MIN(rows, column->cells.count);
    }
    return rows;
}

/* A comparison that was saved has weights that are negative, and may have fractions. */
static bool add_weight(struct builder *builder, sample_id sample,
                       const struct thread_metrics *metrics, int64_t weight)
{
    if (metrics->count != NO_METRIC) {
        if (weight % WEIGHT_SCALE && !builder_allow_fractions(builder, metrics->count))
            return false;
        bool has_fractions = builder_metrics(builder)->items[metrics->count].scale != 1;
        if (!builder_add_value(builder, sample, metrics->count,
                               has_fractions ? weight : weight / WEIGHT_SCALE))
            return false;
    }
    if (metrics->time == NO_METRIC)
        return true;
    int64_t size = (int64_t)magnitude(weight), time;
    if (__builtin_mul_overflow(size / WEIGHT_SCALE, metrics->time_per_weight, &time) ||
        __builtin_add_overflow(
            time, scale_down(metrics->time_per_weight, size % WEIGHT_SCALE, WEIGHT_SCALE), &time))
        return builder_fail_overflow(builder, metrics->time);
    return builder_add_value(builder, sample, metrics->time, weight < 0 ? -time : time);
}

static int64_t cell_or(const struct column *column, size_t row, int64_t otherwise)
{
    int64_t cell = column_cell(column, (int64_t)row);
    return cell == NULL_CELL ? otherwise : cell;
}

/* The first row's CPU delta is of the time before the recording. */
static bool add_rows(const struct firefox_thread *thread, const struct firefox_stacks *stacks,
                     const struct thread_metrics *metrics)
{
    struct load *load = stacks->load;
    struct builder *builder = load->builder;
    const struct column *columns = thread->tables.columns, *deltas = &columns[SAMPLE_TIME_DELTA];
    label_set labels = labels_of_thread(thread, builder);
    int64_t clock = 0;
    for (size_t row = 0, rows = count_rows(thread, load); row < rows; row++) {
        if (__builtin_add_overflow(clock, cell_or(deltas, row, 0), &clock))
            return error_at(&load->error, deltas->position,
                            "the time of sample %zu is past the limit of 2^63 ns", row + 1);
        sample_id sample = builder_timed_sample(
            builder, firefox_stack_node(stacks, columns[SAMPLE_STACK].cells.items[row]), labels,
            cell_or(&columns[SAMPLE_TIME], row, deltas->cells.count ? clock : NO_TIME));
        if (!add_weight(builder, sample, metrics, firefox_weight(&thread->tables, row)))
            break;
        if (metrics->cpu != NO_METRIC && row)
            builder_add_value(builder, sample, metrics->cpu,
                              cell_or(&columns[SAMPLE_CPU], row, 0) / metrics->cpu_divisor);
    }
    return true;
}

bool firefox_add_samples(const struct firefox_document *document,
                         const struct firefox_thread *thread, const struct firefox_stacks *stacks)
{
    struct thread_metrics metrics;
    return choose_metrics(document, thread, stacks->load, &metrics) &&
           add_rows(thread, stacks, &metrics);
}

/* How many true samples the thread has; negative if its weights are something else. */
static int64_t count_true_samples(const struct firefox_thread *thread, struct load *load)
{
    int64_t count = counts_samples(thread) ? 0 : -1;
    for (size_t row = 0, rows = count_rows(thread, load); row < rows && count >= 0; row++) {
        int64_t weight = firefox_weight(&thread->tables, row);
        count =
            weight < 0 || weight % WEIGHT_SCALE ? -1 : saturating_sum(count, weight / WEIGHT_SCALE);
    }
    return count;
}

void firefox_count_samples(const struct firefox_document *document, struct load *load)
{
    int64_t total = 0;
    for (size_t i = 0; i < document->threads.count; i++) {
        int64_t count = count_true_samples(&document->threads.items[i], load);
        if (count < 0)
            return;
        total = saturating_sum(total, count);
    }
    builder_count_samples(load->builder, builder_samples_metric(load->builder), total);
    if (document->interval)
        builder_count_samples(load->builder, time_metric(load->builder, SPAN("time")), total);
}
