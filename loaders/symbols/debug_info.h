/* Functions, inline frames and lines from the DWARF of a binary. It uses libdw and not libdwfl,
 * which would ask the network for what is missing. Texts live until it is closed. */
#pragma once

#include "loaders/symbols/elf_file.h"

struct debug_info;

struct source_function {
    struct span name; /* mangled */
    struct span file; /* empty if unknown */
    uint32_t line;    /* its first; 0 if unknown */
};

struct source_frame {
    struct source_function function;
    struct span file; /* of the line */
    uint32_t line, column;
};

/* What an address stands for: the innermost inlined function first, the real one last. */
struct inline_chain {
    const struct source_frame *frames;
    size_t count;     /* 0 if no function covers the address */
    struct span unit; /* the source file that was compiled; empty if none covers the address */
    struct source_frame bare_line; /* the line alone, which assembly has without a function */
};

/* A search among all the functions that have a body, inlined or not. */
struct function_search {
    bool (*wants)(void *context, struct span name);
    void (*found)(void *context, const struct source_function *function); /* may repeat one */
    void *context;
};

/* NULL if the file has no DWARF. The file must outlive the result. `symfs` may be NULL. */
struct debug_info *debug_info_open(struct elf_file *file, const char *symfs);
void debug_info_close(struct debug_info *info);

/* The result is valid until the next call. */
struct inline_chain debug_info_locate(struct debug_info *info, uint64_t address);

void debug_info_search(struct debug_info *info, const struct function_search *search);
