#include "loaders/formats/heaptrack/heap.h"

struct heap heap_new(struct builder *builder)
{
    const struct metric_spec specs[HEAP_METRIC_COUNT] = {
        [HEAP_PEAK_BYTES] = {SPAN("peak-bytes"), UNIT_BYTES},
        [HEAP_ALLOC_COUNT] = {SPAN("alloc-count"), .is_count = true},
        [HEAP_ALLOC_BYTES] = {SPAN("alloc-bytes"), UNIT_BYTES},
        [HEAP_LEAKED_BYTES] = {SPAN("leaked-bytes"), UNIT_BYTES},
        [HEAP_TEMP_COUNT] = {SPAN("temp-count")},
    };
    struct heap heap = {builder, .labels = NO_LABELS};
    for (size_t i = 0; i < HEAP_METRIC_COUNT; i++)
        heap.metrics[i] = builder_metric(builder, &specs[i]);
    return heap;
}

void heap_free(struct heap *heap)
{
    array_free(&heap->kinds);
    array_free(&heap->accounts);
    array_free(&heap->account_of_stack);
    array_free(&heap->activities);
}

void heap_name_process(struct heap *heap, struct span name)
{
    heap->labels =
        builder_labels(heap->builder, &(struct label_spec){SPAN(LABEL_PROCESS), name}, 1);
}

void heap_add_kind(struct heap *heap, int64_t size, struct heap_stack stack)
{
    size_t index = (size_t)stack.node * 2 + stack.is_suppressed;
    array_extend(&heap->account_of_stack, index + 1, 0);
    uint32_t *account = &heap->account_of_stack.items[index];
    if (!*account) {
        array_push(&heap->accounts, (struct heap_account){stack});
        *account = (uint32_t)heap->accounts.count;
    }
    array_push(&heap->kinds, (struct heap_kind){size, *account - 1});
}

/* An account that has not changed since the latest peak still holds what it held then. */
static int64_t live_at_peak(const struct heap *heap, const struct heap_account *account)
{
    return account->peak == heap->peak ? account->live_at_peak : account->live;
}

static void change_live(struct heap *heap, struct heap_account *account, int64_t change)
{
    account->live_at_peak = live_at_peak(heap, account);
    account->peak = heap->peak;
    account->live += change;
    heap->live += change;
    if (heap->live > heap->peak) {
        heap->peak = heap->live;
        heap->peak_time = heap->time;
    }
}

static inline struct heap_activity *activity_of(struct heap *heap, uint32_t id)
{
    struct heap_account *account = &heap->accounts.items[id];
    if (!account->activity) {
        array_push(&heap->activities, (struct heap_activity){id});
        account->activity = (uint32_t)heap->activities.count;
    }
    return &heap->activities.items[account->activity - 1];
}

static bool allocate(struct heap *heap, size_t kind)
{
    struct heap_kind block = heap->kinds.items[kind];
    if (__builtin_add_overflow(heap->allocated, block.size, &heap->allocated))
        return false;
    change_live(heap, &heap->accounts.items[block.account], block.size);
    struct heap_activity *activity = activity_of(heap, block.account);
    activity->count++;
    activity->bytes += block.size;
    heap->last_kind = kind;
    return true;
}

/* The file does not say which block is freed, so "temporary" goes by kinds, as in heaptrack_print.
 */
static bool release(struct heap *heap, size_t kind)
{
    struct heap_kind block = heap->kinds.items[kind];
    struct heap_account *account = &heap->accounts.items[block.account];
    if (account->live < block.size)
        return false;
    change_live(heap, account, -block.size);
    if (kind == heap->last_kind)
        activity_of(heap, block.account)->temporaries++;
    heap->last_kind = 0;
    return true;
}

size_t heap_replay(struct heap *heap, const struct heap_event *events, size_t count)
{
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&heap->kinds.items[events[i].kind]);
    for (size_t i = 0; i < count; i++)
        if (!(events[i].is_allocation ? allocate(heap, events[i].kind)
                                      : release(heap, events[i].kind)))
            return i;
    return count;
}

static sample_id new_sample(struct heap *heap, const struct heap_account *account, int64_t time)
{
    return builder_timed_sample(heap->builder, account->stack.node, heap->labels,
                                heap->has_times ? time : NO_TIME);
}

static void add_value(struct heap *heap, sample_id sample, enum heap_metric metric, int64_t value)
{
    builder_add_value(heap->builder, sample, heap->metrics[metric], value);
}

static void flush_activities(struct heap *heap)
{
    for (size_t i = 0; i < heap->activities.count; i++) {
        const struct heap_activity *activity = &heap->activities.items[i];
        struct heap_account *account = &heap->accounts.items[activity->account];
        sample_id sample = new_sample(heap, account, heap->time);
        add_value(heap, sample, HEAP_ALLOC_COUNT, activity->count);
        add_value(heap, sample, HEAP_ALLOC_BYTES, activity->bytes);
        add_value(heap, sample, HEAP_TEMP_COUNT, activity->temporaries);
        account->activity = 0;
    }
    heap->activities.count = 0;
}

void heap_advance(struct heap *heap, int64_t time)
{
    if (time <= heap->time)
        return;
    heap->has_times = true;
    flush_activities(heap);
    builder_note_time(heap->builder, heap->time);
    builder_note_time(heap->builder, time);
    heap->time = time;
}

static void add_note(struct heap *heap, struct span key, enum detail_rule rule, int64_t number,
                     enum unit unit)
{
    builder_detail(heap->builder, ROOT_NODE,
                   &(struct detail_spec){key, rule, .number = number, .unit = unit});
}

void heap_finish(struct heap *heap)
{
    flush_activities(heap);
    int64_t suppressed = 0;
    for (size_t i = 0; i < heap->accounts.count; i++) {
        const struct heap_account *account = &heap->accounts.items[i];
        int64_t peak = live_at_peak(heap, account);
        if (peak)
            add_value(heap, new_sample(heap, account, heap->peak_time), HEAP_PEAK_BYTES, peak);
        if (account->stack.is_suppressed)
            suppressed += account->live;
        else if (account->live)
            add_value(heap, new_sample(heap, account, heap->time), HEAP_LEAKED_BYTES,
                      account->live);
    }
    if (heap->has_times)
        add_note(heap, SPAN("time of the peak"), DETAIL_ANY, heap->peak_time, UNIT_NANOSECONDS);
    if (suppressed)
        add_note(heap, SPAN("suppressed leaks"), DETAIL_SUM, suppressed, UNIT_BYTES);
}
