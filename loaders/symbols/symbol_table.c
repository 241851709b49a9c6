#include "loaders/symbols/symbol_table.h"

/* Of ranges that are sorted by start, keeps the best at each. */
static void drop_aliases(struct symbol_table *table)
{
    const struct symbol *symbols = table->symbols.items;
    struct address_range *ranges = table->ranges.ranges.items;
    size_t kept = 0;
    for (size_t i = 0; i < table->ranges.ranges.count; i++) {
        if (!kept || ranges[kept - 1].start != ranges[i].start)
            ranges[kept++] = ranges[i];
        else if (symbols[ranges[i].id].rank > symbols[ranges[kept - 1].id].rank)
            ranges[kept - 1] = ranges[i];
    }
    table->ranges.ranges.count = kept;
}

/* All ranges get one length at first, so that sorting leaves aliases in the order they came in. */
void symbol_table_seal(struct symbol_table *table)
{
    for (uint32_t id = 0; id < table->symbols.count; id++) {
        const struct symbol *symbol = &table->symbols.items[id];
        if (symbol->start < symbol->end)
            range_index_add(&table->ranges, symbol->start, symbol->start + 1, id);
    }
    range_index_sort(&table->ranges);
    drop_aliases(table);
    struct address_range *ranges = table->ranges.ranges.items;
    for (size_t i = 0, count = table->ranges.ranges.count; i < count; i++) {
        const struct symbol *symbol = &table->symbols.items[ranges[i].id];
        bool stops_at_next = symbol->is_unsized && i + 1 < count;
        ranges[i].end = stops_at_next ? MIN(symbol->end, ranges[i + 1].start) : symbol->end;
    }
    range_index_seal(&table->ranges);
}

const struct symbol *symbol_table_find(const struct symbol_table *table, uint64_t address)
{
    uint32_t id = range_index_find(&table->ranges, address);
    return id == NO_RANGE ? NULL : &table->symbols.items[id];
}

void symbol_table_free(struct symbol_table *table)
{
    array_free(&table->symbols);
    range_index_free(&table->ranges);
}
