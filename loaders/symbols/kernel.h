/* The names of the kernel and its loadable modules, from kallsyms. */
#pragma once

#include "loaders/symbols/module_spec.h"
#include "loaders/symbols/symbol_table.h"
#include "model/base/buffer.h"
#include "model/base/string_table.h"

/* All zeros is unread. */
struct kernel_symbols {
    bool is_read;
    enum module_problem problem;
    struct buffer text;
    struct string_table owners; /* the names of the modules; that of the kernel is empty */
    ARRAY(struct symbol_table) tables;
};

/* Whether the profiled kernel runs now: by its build id, or else by its release. */
bool kernel_is_running(struct span build_id, struct span release);

void kernel_symbols_read(struct kernel_symbols *kernel, const struct search_options *options);
void kernel_symbols_free(struct kernel_symbols *kernel);

/* The symbols of a module, or NULL. The kernel and its modules move between boots, so `shift` is
 * set to what must be added to an address of the profile. */
const struct symbol_table *kernel_symbols_of(const struct kernel_symbols *kernel,
                                             const struct module_spec *module, uint64_t *shift);
