#include "loaders/formats/perf_data/order.h"

/* A compressed recording without rounds would otherwise be held whole. */
enum { MOST_OWNED_BYTES = 256 << 20 };

static size_t end_of_run(const struct timed_record *items, size_t start, size_t count)
{
    size_t end = MIN(start + 1, count);
    while (end < count && items[end - 1].time <= items[end].time)
        end++;
    return end;
}

static void merge(const struct timed_record *from, size_t start, size_t middle, size_t end,
                  struct timed_record *to)
{
    for (size_t left = start, right = middle, out = start; out < end; out++)
        to[out] = right == end || (left < middle && from[left].time <= from[right].time)
                      ? from[left++]
                      : from[right++];
}

/* The records come as a few long runs that are in order, which a natural merge sort exploits. */
static void sort(struct order *order)
{
    size_t count = order->waiting.count;
    while (end_of_run(order->waiting.items, 0, count) < count) {
        array_reserve(&order->spare, count);
        struct timed_record *from = order->waiting.items;
        for (size_t start = 0, end; start < count; start = end) {
            size_t middle = end_of_run(from, start, count);
            end = end_of_run(from, middle, count);
            merge(from, start, middle, end, order->spare.items);
        }
        size_t capacity = order->waiting.capacity;
        order->waiting.items = order->spare.items;
        order->waiting.capacity = order->spare.capacity;
        order->spare.items = from;
        order->spare.capacity = capacity;
    }
}

static void drop_taken(struct order *order)
{
    if (!order->taken)
        return;
    order->waiting.count -= order->taken;
    memmove(order->waiting.items, order->waiting.items + order->taken,
            order->waiting.count * sizeof *order->waiting.items);
    order->taken = order->released = 0;
}

static void release_until(struct order *order, uint64_t time)
{
    drop_taken(order);
    sort(order);
    while (order->released < order->waiting.count &&
           order->waiting.items[order->released].time <= time)
        order->released++;
}

void order_add(struct order *order, const struct record *record, uint64_t time)
{
    drop_taken(order);
    array_push(&order->waiting, (struct timed_record){time, *record});
    order->latest_time = MAX(order->latest_time, time);
    order->owned_bytes += record->owns_body ? record->size : 0;
    if (order->owned_bytes > MOST_OWNED_BYTES) {
        sort(order);
        order->released = (order->waiting.count + 1) / 2;
    }
}

void order_finish_round(struct order *order)
{
    release_until(order, order->round_time);
    order->round_time = order->latest_time;
}

void order_release_all(struct order *order)
{
    release_until(order, UINT64_MAX);
}

bool order_take(struct order *order, struct record *record)
{
    if (order->taken == order->released)
        return false;
    *record = order->waiting.items[order->taken++].record;
    order->owned_bytes -= record->owns_body ? record->size : 0;
    return true;
}

void order_free(struct order *order)
{
    for (size_t i = order->taken; i < order->waiting.count; i++)
        free(record_take_body(&order->waiting.items[i].record));
    array_free(&order->waiting);
    array_free(&order->spare);
}
