/* Names by address, from ELF, the kernel or a JIT compiler. All zeros is an empty table. */
#pragma once

#include "loaders/symbols/range_index.h"
#include "model/base/span.h"

struct symbol {
    struct span name; /* mangled; borrowed */
    uint64_t start, end;
    uint32_t rank;   /* of the symbols at one address, the first with the highest rank is kept */
    bool is_unsized; /* it stops at the next symbol, if that comes before `end` */
};

struct symbol_table {
    ARRAY(struct symbol) symbols;
    struct range_index ranges;
};

static inline void symbol_table_add(struct symbol_table *table, struct symbol symbol)
{
    array_push(&table->symbols, symbol);
}

/* After the last symbol is added, and before the first search. */
void symbol_table_seal(struct symbol_table *table);

/* NULL if no symbol covers the address. */
const struct symbol *symbol_table_find(const struct symbol_table *table, uint64_t address);

void symbol_table_free(struct symbol_table *table);
