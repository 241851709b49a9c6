/* The executables, libraries and debug files that --binary names. */
#pragma once

#include "loaders/loader.h"

/* The part of a binary that is mapped as code. */
struct code_segment {
    uint64_t address, size, file_offset;
    bool in_file; /* a debug file has no code, and then the offset means nothing */
};

struct function_symbol {
    struct span name; /* mangled */
    uint64_t address;
};

/* Its texts live until it is closed. */
struct binary {
    const char *path;
    struct span module;   /* what its functions are said to be in */
    struct span build_id; /* empty if it has none */
    bool position_independent;
    struct code_segment code;
    ARRAY(struct function_symbol) symbols;
    struct debug_info *debug_info; /* NULL if it has no DWARF */

    int fd;
    struct Elf *elf;
};

struct binaries {
    struct binary *items;
    size_t count;
};

/* Opens all that the options name. A failure names the file and leaves nothing to close. */
bool binaries_open(struct binaries *binaries, struct load *load);

void binaries_close(struct binaries *binaries);
