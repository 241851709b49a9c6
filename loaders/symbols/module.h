/* One module within the symbolizer: its files, its symbols, and what its addresses stand for. */
#pragma once

#include <pthread.h>

#include "loaders/symbols/debug_info.h"
#include "loaders/symbols/kernel.h"
#include "loaders/symbols/search.h"
#include "model/symbols.h"

/* What all the modules of a profile share. */
struct module_context {
    struct search_options search;
    bool without_inlined_frames;
    pthread_mutex_t kernel_lock;
    struct kernel_symbols kernel;
};

struct module_address {
    uint64_t value;
    bool is_return; /* see symbolizer_location() */
};

struct module_function {
    struct source_function source;
    struct span name; /* demangled */
    frame_id frame;   /* NO_FRAME until the builder has it */
};

struct module_frame {
    uint32_t function;
    uint32_t line, column;
    struct span file; /* of the line */
};

/* What an address stands for. */
struct module_place {
    uint64_t address;                  /* as the symbol table counts; 0 if unknown */
    uint64_t offset;                   /* from its symbol, or else as the profile gave it */
    uint32_t first_frame, frame_count; /* the innermost first; none if it has no name */
    const char *unit;                  /* the source file that was compiled, or NULL */
    bool has_source_function;          /* the debug information knows its function */
};

/* Any thread may call module_files(). All else is for one thread at a time. */
struct module {
    struct module_spec spec;
    struct module_context *context;
    struct span name; /* what its functions are said to be in */
    pthread_mutex_t search_lock;
    bool is_searched;
    struct module_files files;

    bool is_loaded;
    enum module_problem problem;
    struct elf_file *code, *symtab_file, *debug_file; /* one file may be several of them */
    struct debug_info *debug_info;
    struct buffer jit_map;
    struct symbol_table own_symbols, plt;
    const struct symbol_table *symbols;
    uint64_t shift; /* from an address of the profile to one of `symbols`, unless it is ELF */

    ARRAY(struct module_address) pending;
    ARRAY(struct module_place) places; /* in the order in which their addresses were pending */
    ARRAY(struct module_frame) frames;
    ARRAY(struct module_function) functions;
    struct hash_index function_index;
    struct arena texts;
    struct buffer scratch;
};

/* Copies the spec, and borrows the context. */
struct module *module_new(const struct module_spec *spec, struct module_context *context);
void module_free(struct module *module);

/* Searches on the first call. A module that is no ELF file has none. */
const struct module_files *module_files(struct module *module);

/* Reads its symbols and opens its debug information. Resolving does so when it is first needed. */
void module_load(struct module *module);

/* The PLT slot or symbol at an address of a loaded module, or NULL. */
const struct symbol *module_find_symbol(const struct module *module, uint64_t address);

/* Turns the pending addresses into places. */
void module_resolve(struct module *module);
