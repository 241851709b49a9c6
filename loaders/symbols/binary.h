/* The executables, libraries and debug files that --binary names, for the formats that do not say
 * which files they need and so have to look into each. */
#pragma once

#include "loaders/loader.h"
#include "loaders/symbols/elf_file.h"
#include "loaders/symbols/symbol_table.h"

/* Its texts live until it is closed. */
struct binary {
    struct elf_file *file;
    struct span module;            /* what its functions are said to be in */
    struct symbol_table functions; /* in the order of the file, and not sealed */
};

struct binaries {
    struct binary *items;
    size_t count;
};

/* Opens all that the options name. A failure names the file and leaves nothing to close. */
bool binaries_open(struct binaries *binaries, struct load *load);

void binaries_close(struct binaries *binaries);
