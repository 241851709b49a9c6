/* The symbols of an ELF file. Their names live as long as the file. */
#pragma once

#include "loaders/symbols/elf_file.h"
#include "loaders/symbols/symbol_table.h"
#include "model/base/arena.h"

enum symbol_choice { SYMBOLS_OF_FUNCTIONS, SYMBOLS_OF_ALL_KINDS };

/* Adds what .symtab and .dynsym define, in the order of the file. */
void elf_symbols_read(const struct elf_file *file, enum symbol_choice choice,
                      struct symbol_table *table);

/* Adds "NAME@plt" for each slot of the PLT. `symbols` is sealed, and names the slots of ifuncs. */
void elf_symbols_read_plt(const struct elf_file *file, const struct symbol_table *symbols,
                          struct arena *names, struct symbol_table *table);
