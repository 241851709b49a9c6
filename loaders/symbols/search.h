/* Finding the files of an ELF module on this machine. It never uses the network. */
#pragma once

#include "loaders/symbols/elf_file.h"
#include "loaders/symbols/module_spec.h"

/* Each path is NULL if no file has that part. Without the code, nothing else is looked for. */
struct module_files {
    char *code, *symtab, *debug_info, *debug_frame;
    char *build_id; /* that they all have, which may be empty */
    struct code_layout layout;

    enum module_problem problem;
    char *rejected; /* the file that the problem is about, or NULL */
    char *reason;   /* why it is unreadable */
};

struct module_files module_files_find(const struct module_spec *spec,
                                      const struct search_options *options);
void module_files_free(struct module_files *files);

/* Opens one of the paths. Returns NULL for none, and for a file that has been rebuilt since. */
struct elf_file *module_files_open(const struct module_files *files, const char *path);

/* Turns an address of a profile into that of the symbol table; false if it is in no code. */
bool module_files_translate(const struct module_files *files, enum address_base base,
                            uint64_t *address);

/* The file that dwz has moved shared DWARF to, by the link that `file` has, or NULL. */
struct elf_file *search_supplement(const struct elf_file *file, const char *path,
                                   struct span build_id, const char *symfs);
