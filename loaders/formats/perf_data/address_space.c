#include "loaders/formats/perf_data/address_space.h"

#include "model/base/sorted.h"

void address_space_release(struct address_space *space)
{
    if (!space || --space->references)
        return;
    array_free(&space->mappings);
    free(space);
}

static struct address_space *unshare(struct address_space *space)
{
    if (space && space->references == 1)
        return space;
    struct address_space *copy = address_space_share(xcalloc(1, sizeof *copy));
    size_t count = space ? space->mappings.count : 0;
    array_reserve(&copy->mappings, count + 1);
    if (count)
        memcpy(copy->mappings.items, space->mappings.items, count * sizeof(struct mapping));
    copy->mappings.count = count;
    address_space_release(space);
    return copy;
}

static size_t first_ending_after(const struct address_space *space, uint64_t address)
{
    return PARTITION_POINT(i, space->mappings.count, space->mappings.items[i].end <= address);
}

void address_space_map(struct address_space **shared, struct mapping mapping)
{
    if (mapping.start >= mapping.end)
        return;
    struct address_space *space = *shared = unshare(*shared);
    size_t count = space->mappings.count;
    array_reserve(&space->mappings, count + 2);
    struct mapping *items = space->mappings.items;
    size_t first = first_ending_after(space, mapping.start), end = first;
    while (end < count && items[end].start < mapping.end)
        end++;

    struct mapping pieces[3];
    size_t piece_count = 0;
    if (first < end && items[first].start < mapping.start) {
        pieces[piece_count] = items[first];
        pieces[piece_count++].end = mapping.start;
    }
    pieces[piece_count++] = mapping;
    if (first < end && items[end - 1].end > mapping.end) {
        struct mapping rest = items[end - 1];
        rest.offset += mapping.end - rest.start;
        rest.start = mapping.end;
        pieces[piece_count++] = rest;
    }
    memmove(items + first + piece_count, items + end, (count - end) * sizeof *items);
    memcpy(items + first, pieces, piece_count * sizeof *items);
    space->mappings.count = count - (end - first) + piece_count;
}

const struct mapping *address_space_find(const struct address_space *space, uint64_t address)
{
    if (!space)
        return NULL;
    size_t place = first_ending_after(space, address);
    return place < space->mappings.count && space->mappings.items[place].start <= address
               ? &space->mappings.items[place]
               : NULL;
}
