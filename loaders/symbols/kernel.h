/* The names of the kernel and its loadable modules, from kallsyms. */
#pragma once

#include "loaders/symbols/module_spec.h"
#include "loaders/symbols/symbol_table.h"
#include "model/base/buffer.h"
#include "model/base/string_table.h"

struct kallsyms {
    bool is_read;
    struct buffer text;
    struct string_table owners; /* the names of the modules; that of the kernel is empty */
    ARRAY(struct symbol_table) tables;
};

/* Each list is read when it is first needed. All zeros is unread. */
struct kernel_symbols {
    struct kallsyms running, cached;
};

struct kernel_match {
    const struct symbol_table *symbols; /* NULL if there are none */
    uint64_t shift; /* what to add to an address of the profile, as code moves between boots */
    enum module_problem problem;
};

/* Whether the profiled kernel runs now: by its build id, or else by its release. */
bool kernel_is_running(struct span build_id, struct span release);

struct kernel_match kernel_symbols_find(struct kernel_symbols *kernel,
                                        const struct module_spec *module,
                                        const struct search_options *options);
void kernel_symbols_free(struct kernel_symbols *kernel);
