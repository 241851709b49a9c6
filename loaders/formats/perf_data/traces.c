#include "loaders/formats/perf_data/traces.h"

#include "loaders/formats/perf_data/stack_set.h"
#include "loaders/symbols/missing.h"
#include "model/base/parallel.h"
#include "model/base/work_queue.h"

enum {
    BATCH_TRACES = 2048,
    BATCH_BYTES = 2 << 20,
    BYTES_FOR_A_THREAD = 256 << 10,
    BATCHES_FOR_A_THREAD = 2,
    PREFETCH_DISTANCE = 8,
    PREFETCH_BYTES = 1536,
    CACHE_LINE_BYTES = 64,
    LEAST_FLAWED_PERCENT = 10,
};

struct job {
    trace_id trace;
    struct stack_capture capture;
    uint32_t depth;
    enum stack_flaw flaw;
    uint64_t hash;
};

struct batch {
    struct traces *traces;
    ARRAY(struct job) jobs;
    size_t bytes; /* that its jobs keep in memory */
    ARRAY(char *) adopted;
    struct location_list walked;
};

struct traces {
    struct walk_context *context;
    struct work_queue *queue;
    struct batch *batches; /* a ring, in which all but the one being filled may be in the queue */
    size_t batch_count, submitted;

    pthread_mutex_t lock; /* of the walkers, of which a thread takes one for each batch */
    ARRAY(struct walker *) idle_walkers;

    struct stack_set stacks;
    ARRAY(uint32_t) stack_of; /* by trace */
    uint64_t flawed[FLAW_COUNT];
};

/* Each step of unwinding waits for the one before, so the stack is fetched a sample ahead. */
static void prefetch(const struct raw_stack *raw)
{
    const struct span parts[] = {raw->chain, raw->registers, span_first(raw->dump, PREFETCH_BYTES)};
    for (size_t i = 0; i < ARRAY_LEN(parts); i++)
        for (size_t offset = 0; offset < parts[i].size; offset += CACHE_LINE_BYTES)
            __builtin_prefetch(parts[i].data + offset);
}

static void walk_batch(void *item)
{
    struct batch *batch = item;
    struct traces *traces = batch->traces;
    pthread_mutex_lock(&traces->lock);
    struct walker *walker = traces->idle_walkers.count
                                ? traces->idle_walkers.items[--traces->idle_walkers.count]
                                : walker_new(traces->context);
    pthread_mutex_unlock(&traces->lock);

    array_reserve(&batch->walked.locations, 1);
    for (size_t i = 0; i < batch->jobs.count; i++) {
        struct job *job = &batch->jobs.items[i];
        if (i + 1 < batch->jobs.count)
            prefetch(&job[1].capture.raw);
        size_t start = batch->walked.locations.count;
        job->flaw = walker_walk(walker, &job->capture, &batch->walked);
        job->depth = (uint32_t)(batch->walked.locations.count - start);
        job->hash = stack_hash(batch->walked.locations.items + start, job->depth);
    }

    pthread_mutex_lock(&traces->lock);
    array_push(&traces->idle_walkers, walker);
    pthread_mutex_unlock(&traces->lock);
}

struct traces *traces_new(struct walk_context *context, uint64_t size)
{
    size_t cores = parallel_parts((size_t)MIN(size, SIZE_MAX), BYTES_FOR_A_THREAD);
    size_t workers = cores > 1 ? cores : 0;
    struct traces *traces = xmalloc(1, sizeof *traces);
    *traces = (struct traces){context, .batch_count = workers * BATCHES_FOR_A_THREAD + 1,
                              .lock = PTHREAD_MUTEX_INITIALIZER};
    traces->queue = work_queue_new(workers, traces->batch_count, walk_batch);
    traces->batches = xcalloc(traces->batch_count, sizeof *traces->batches);
    for (size_t i = 0; i < traces->batch_count; i++)
        traces->batches[i].traces = traces;
    return traces;
}

static void clear_batch(struct batch *batch)
{
    for (size_t i = 0; i < batch->jobs.count; i++) {
        address_space_release(batch->jobs.items[i].capture.user_space);
        address_space_release(batch->jobs.items[i].capture.kernel_space);
    }
    for (size_t i = 0; i < batch->adopted.count; i++)
        free(batch->adopted.items[i]);
    batch->jobs.count = batch->adopted.count = batch->walked.locations.count = batch->bytes = 0;
}

static void free_walkers(struct traces *traces)
{
    for (size_t i = 0; i < traces->idle_walkers.count; i++)
        walker_free(traces->idle_walkers.items[i]);
    array_free(&traces->idle_walkers);
}

void traces_free(struct traces *traces)
{
    if (!traces)
        return;
    work_queue_free(traces->queue);
    for (size_t i = 0; i < traces->batch_count; i++) {
        struct batch *batch = &traces->batches[i];
        clear_batch(batch);
        array_free(&batch->jobs);
        array_free(&batch->adopted);
        array_free(&batch->walked.locations);
    }
    free_walkers(traces);
    free(traces->batches);
    stack_set_free(&traces->stacks);
    array_free(&traces->stack_of);
    pthread_mutex_destroy(&traces->lock);
    free(traces);
}

static void store_batch(struct traces *traces, struct batch *batch)
{
    const location_id *locations = batch->walked.locations.items;
    for (size_t i = 0; i < batch->jobs.count; locations += batch->jobs.items[i++].depth) {
        const struct job *job = &batch->jobs.items[i];
        if (i + PREFETCH_DISTANCE < batch->jobs.count)
            stack_set_prefetch(&traces->stacks, job[PREFETCH_DISTANCE].hash);
        traces->stack_of.items[job->trace] =
            stack_set_add(&traces->stacks, locations, job->depth, job->hash);
        traces->flawed[job->flaw]++;
    }
    clear_batch(batch);
}

static struct batch *current_batch(const struct traces *traces)
{
    return &traces->batches[traces->submitted % traces->batch_count];
}

static void submit_batch(struct traces *traces)
{
    work_queue_submit(traces->queue, current_batch(traces));
    if (++traces->submitted >= traces->batch_count)
        store_batch(traces, work_queue_take(traces->queue));
}

trace_id traces_reserve(struct traces *traces)
{
    array_push(&traces->stack_of, 0);
    return (trace_id)traces->stack_of.count - 1;
}

void traces_capture(struct traces *traces, trace_id trace, const struct stack_capture *capture)
{
    struct batch *batch = current_batch(traces);
    if (batch->jobs.count == BATCH_TRACES || batch->bytes >= BATCH_BYTES) {
        submit_batch(traces);
        symbolizer_resolve_ahead(traces->context->symbolizer);
        batch = current_batch(traces);
    }
    array_push(&batch->jobs, (struct job){trace, *capture});
    /* While it is shared, each new mapping makes a copy, and JIT compilers add thousands. */
    if (capture->user_space && capture->user_space->references == 1)
        batch->bytes += capture->user_space->mappings.count * sizeof(struct mapping);
    address_space_share(capture->user_space);
    address_space_share(capture->kernel_space);
    batch->bytes += capture->raw.chain.size + capture->raw.dump.size;
}

void traces_adopt(struct traces *traces, char *memory)
{
    if (memory)
        array_push(&current_batch(traces)->adopted, memory);
}

static void report_flaws(const struct traces *traces, struct load *load)
{
    static const char *const advice[FLAW_COUNT] = {
        [FLAW_NO_CALLER] = "have no callers, because the code has no frame pointers: build with "
                           "-fno-omit-frame-pointer, or record with --call-graph dwarf",
        [FLAW_PAST_DUMP] =
            "lack their outer callers, because perf saved too little of the stack: record "
            "with a larger size, such as --call-graph dwarf,32768",
    };
    for (size_t flaw = FLAW_NONE + 1; flaw < FLAW_COUNT; flaw++) {
        uint64_t count = traces->flawed[flaw], all = traces->stack_of.count;
        if (!count || count * 100 < all * LEAST_FLAWED_PERCENT)
            continue;
        struct buffer share = {0};
        describe_share(count, all, &share);
        load_warn(load, "%s of the samples %s", buffer_text(&share), advice[flaw]);
        buffer_free(&share);
    }
}

void traces_wait(struct traces *traces)
{
    submit_batch(traces);
    for (struct batch *batch; (batch = work_queue_take(traces->queue));)
        store_batch(traces, batch);
    free_walkers(traces);
}

node_id *traces_build(struct traces *traces, struct load *load)
{
    struct symbolizer *symbolizer = traces->context->symbolizer;
    symbolizer_resolve(symbolizer);
    node_id *leaves = stack_set_build(&traces->stacks, symbolizer, load->builder);
    stack_set_free(&traces->stacks);
    symbolizer_report(symbolizer, "samples");
    report_flaws(traces, load);

    node_id *nodes = xmalloc(traces->stack_of.count, sizeof *nodes);
    for (trace_id trace = 0; trace < traces->stack_of.count; trace++)
        nodes[trace] = leaves[traces->stack_of.items[trace]];
    free(leaves);
    return nodes;
}
