#include "loaders/formats/memprof/table.h"

#include <inttypes.h>

enum { SMALLEST_ITEM_BYTES = 24 };

struct table table_open(const struct cursor *file, uint64_t index_offset)
{
    struct cursor index = cursor_at(file, index_offset);
    uint64_t bucket_count = cursor_u64(&index);
    uint64_t item_count = cursor_u64(&index);
    if (item_count > file->file.size / SMALLEST_ITEM_BYTES)
        cursor_fail(&index, "a table of %" PRIu64 " items cannot fit in the file", item_count);
    size_t size =
        cursor_count(&index, bucket_count, sizeof(uint64_t), "buckets") * sizeof(uint64_t);
    return (struct table){cursor_at(file, 0), cursor_take(&index, size),
                          .item_count = cursor_ok(file) ? item_count : 0};
}

/* Buckets lie in order, so a damaged index cannot have the same bytes counted twice. */
static void enter_bucket(struct table *table, uint64_t offset)
{
    if (offset < cursor_offset(&table->item))
        cursor_fail(&table->buckets, "the buckets of a table overlap: the file is damaged");
    table->item = cursor_at(&table->buckets, offset);
    table->left_in_bucket = cursor_u16(&table->item);
}

bool table_next(struct table *table)
{
    while (!table->left_in_bucket && cursor_more(&table->buckets)) {
        uint64_t offset = cursor_u64(&table->buckets);
        if (offset)
            enter_bucket(table, offset);
    }
    if (!table->left_in_bucket) {
        if (table->items_seen != table->item_count)
            cursor_fail(&table->buckets,
                        "expected a table of %" PRIu64 " items, found %" PRIu64
                        ": the file is damaged",
                        table->item_count, table->items_seen);
        return false;
    }
    table->left_in_bucket--;
    table->items_seen++;
    cursor_u64(&table->item);
    return cursor_ok(&table->item);
}

uint64_t table_used_buckets(const struct table *table)
{
    uint64_t used = 0;
    for (struct cursor buckets = table->buckets; cursor_more(&buckets);)
        used += cursor_u64(&buckets) != 0;
    return used;
}
