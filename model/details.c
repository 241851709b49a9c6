#include "model/details.h"

#include "model/base/key_table.h"
#include "model/base/number.h"
#include "model/base/sorted.h"

#define NO_RUN UINT32_MAX
enum { LONGEST_RUN = 16 };

static void merge(struct detail *into, const struct detail *other)
{
    into->is_caveat |= other->is_caveat;
    into->is_exempt |= other->is_exempt;
    switch ((enum detail_rule)into->rule) {
    case DETAIL_SUM:
    case DETAIL_MEAN:
        into->number = saturating_sum(into->number, other->number);
        into->weight = saturating_sum(into->weight, other->weight);
        break;
    case DETAIL_MIN:
    case DETAIL_MAX:
        if (COMPARE(other->number, into->number) == (into->rule == DETAIL_MIN ? -1 : 1)) {
            into->number = other->number;
            into->text = other->text;
        }
        break;
    case DETAIL_ANY:
    case DETAIL_SET:
        break;
    }
}

static string_id set_member(const struct detail *detail)
{
    return detail->rule == DETAIL_SET ? detail->text : NO_STRING;
}

static bool same_note(const struct detail *a, const struct detail *b)
{
    return a->key == b->key && set_member(a) == set_member(b);
}

/* The notes of an owner mostly arrive together, and then a look along them is far cheaper than
 * the index. Gives the note's place, which is the end of the list if it can join them there. */
static bool find_in_first_run(struct details *details, uint32_t owner, const struct detail *detail,
                              size_t *place)
{
    array_extend(&details->first_runs, owner + 1, NO_RUN);
    uint32_t *start = &details->first_runs.items[owner];
    if (*start == NO_RUN)
        *start = (uint32_t)details->list.count;
    for (*place = *start; *place - *start < LONGEST_RUN; ++*place) {
        if (*place == details->list.count)
            return true;
        if (details->list.items[*place].owner != owner)
            break;
        if (same_note(&details->list.items[*place], detail))
            return true;
    }
    return false;
}

static size_t find_in_index(struct details *details, uint32_t owner, const struct detail *detail)
{
    uint64_t hash = hash_number(key_of_pair(owner, detail->key) + hash_number(set_member(detail)));
    struct hash_probe probe = hash_index_probe(&details->index, hash);
    uint32_t id;
    while (hash_probe_next(&probe, &id))
        if (details->list.items[id].owner == owner && same_note(&details->list.items[id], detail))
            return id;
    hash_probe_insert(&probe, (uint32_t)details->list.count);
    return details->list.count;
}

void details_add(struct details *details, uint32_t owner, const struct detail *detail)
{
    size_t place;
    if (!find_in_first_run(details, owner, detail, &place))
        place = find_in_index(details, owner, detail);
    if (place < details->list.count) {
        merge(&details->list.items[place], detail);
        return;
    }
    array_push(&details->list, *detail);
    array_last(&details->list).owner = owner;
}

void details_seal(struct details *details)
{
    hash_index_free(&details->index);
    array_free(&details->first_runs);
    const struct detail *list = details->list.items;
    size_t count = details->list.count;
    size_t owners = 0;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        owners = MAX(owners, (size_t)list[i].owner + 1);
        in_order &= (size_t)list[i].owner + 1 == owners;
    }
    if (count && in_order)
        return;

    uint32_t *next = xcalloc(owners + 1, sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[list[i].owner + 1]++;
    for (size_t owner = 1; owner < owners; owner++)
        next[owner] += next[owner - 1];
    struct detail *sorted = xmalloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[next[list[i].owner]++] = list[i];
    free(next);
    free(details->list.items);
    details->list.items = sorted;
    details->list.capacity = count;
}

/* The notes are added in the order of their new owners, so that they need no second copy. */
struct details details_moved(const struct details *details, size_t owner_count,
                             uint32_t (*new_owner)(const void *context, uint32_t owner),
                             const void *context)
{
    const struct detail *list = details->list.items;
    size_t count = details->list.count;
    struct details moved = {0};
    array_reserve(&moved.list, count);
    if (!count)
        return moved;
    /* The first note of each old owner, in a linked list for each new one. */
    uint32_t *heads = xcalloc(owner_count, sizeof *heads), *next = xmalloc(count, sizeof *next);
    for (uint32_t i = (uint32_t)count; i--;) {
        uint32_t owner =
            i && list[i - 1].owner == list[i].owner ? NO_OWNER : new_owner(context, list[i].owner);
        if (owner != NO_OWNER) {
            next[i] = heads[owner];
            heads[owner] = i + 1;
        }
    }
    for (uint32_t owner = 0; owner < owner_count; owner++)
        for (uint32_t link = heads[owner]; link; link = next[link - 1])
            for (size_t i = link - 1; i < count && list[i].owner == list[link - 1].owner; i++)
                details_add(&moved, owner, &list[i]);
    free(heads);
    free(next);
    details_seal(&moved);
    return moved;
}

struct detail_range details_of(const struct details *details, uint32_t owner)
{
    const struct detail *list = details->list.items;
    size_t start = PARTITION_POINT(i, details->list.count, list[i].owner < owner);
    size_t count = PARTITION_POINT(i, details->list.count, list[i].owner <= owner) - start;
    return (struct detail_range){count ? details->list.items + start : NULL, count};
}

const struct detail *detail_find(struct detail_range range, const struct symbols *symbols,
                                 struct span key)
{
    for (size_t i = 0; i < range.count; i++)
        if (span_equal(symbols_string(symbols, range.items[i].key), key))
            return &range.items[i];
    return NULL;
}

amount detail_amount(const struct detail *detail)
{
    if (detail->rule != DETAIL_MEAN)
        return (amount)detail->number;
    return detail->weight ? (amount)detail->number / (amount)detail->weight : 0;
}

void detail_describe(const struct detail *detail, const struct symbols *symbols, struct buffer *out)
{
    if (detail->text != NO_STRING)
        buffer_add(out, symbols_string(symbols, detail->text));
    else
        units_add_readable(out, detail_amount(detail), (enum unit)detail->unit);
}

void details_free(struct details *details)
{
    array_free(&details->list);
    hash_index_free(&details->index);
    array_free(&details->first_runs);
}
