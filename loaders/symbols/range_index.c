#include "loaders/symbols/range_index.h"

#include "model/base/sorted.h"

void range_index_add(struct range_index *index, uint64_t start, uint64_t end, uint32_t id)
{
    if (start < end)
        array_push(&index->ranges, (struct address_range){start, end, id, NO_RANGE});
}

static int outer_first(const void *left, const void *right)
{
    const struct address_range *a = left, *b = right;
    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(a->id, b->id);
}

/* Of the first `count` ranges, none of which starts after the address. */
static uint32_t innermost(const struct address_range *ranges, size_t count, uint64_t address)
{
    uint32_t place = count ? (uint32_t)count - 1 : NO_RANGE;
    while (place != NO_RANGE && ranges[place].end <= address)
        place = ranges[place].enclosing;
    return place;
}

/* Many tables come in order. */
void range_index_sort(struct range_index *index)
{
    struct address_range *ranges = index->ranges.items;
    for (size_t i = 1; i < index->ranges.count; i++) {
        if (outer_first(&ranges[i - 1], &ranges[i]) > 0) {
            qsort(ranges, index->ranges.count, sizeof *ranges, outer_first);
            return;
        }
    }
}

void range_index_seal(struct range_index *index)
{
    range_index_sort(index);
    struct address_range *ranges = index->ranges.items;
    for (size_t i = 0; i < index->ranges.count; i++)
        ranges[i].enclosing = innermost(ranges, i, ranges[i].start);
}

uint32_t range_index_find(const struct range_index *index, uint64_t address)
{
    const struct address_range *ranges = index->ranges.items;
    size_t started = PARTITION_POINT(i, index->ranges.count, ranges[i].start <= address);
    uint32_t place = innermost(ranges, started, address);
    return place == NO_RANGE ? NO_RANGE : ranges[place].id;
}

void range_index_free(struct range_index *index)
{
    array_free(&index->ranges);
}
