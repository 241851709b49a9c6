#include "loaders/symbols/module.h"

#include "loaders/symbols/demangle.h"
#include "loaders/symbols/elf_symbols.h"
#include "loaders/symbols/jit_map.h"
#include "loaders/symbols/unnamed.h"

struct module *module_new(const struct module_spec *spec, struct module_context *context)
{
    struct module *module = xmalloc(1, sizeof *module);
    *module = (struct module){*spec, context, .search_lock = PTHREAD_MUTEX_INITIALIZER};
    module->spec.path = arena_copy(&module->texts, spec->path);
    module->spec.build_id = arena_copy(&module->texts, spec->build_id);
    module->spec.file = arena_copy(&module->texts, spec->file);
    module->spec.symbol = arena_copy(&module->texts, spec->symbol);
    module->name =
        arena_copy(&module->texts, spec->name.size ? spec->name : stable_module_name(spec->path));
    return module;
}

void module_free(struct module *module)
{
    debug_info_close(module->debug_info);
    if (module->debug_file != module->code && module->debug_file != module->symtab_file)
        elf_file_close(module->debug_file);
    if (module->symtab_file != module->code)
        elf_file_close(module->symtab_file);
    elf_file_close(module->code);
    module_files_free(&module->files);
    buffer_free(&module->jit_map);
    symbol_table_free(&module->own_symbols);
    symbol_table_free(&module->plt);
    array_free(&module->pending);
    array_free(&module->places);
    array_free(&module->frames);
    array_free(&module->functions);
    hash_index_free(&module->function_index);
    arena_free(&module->texts);
    buffer_free(&module->scratch);
    pthread_mutex_destroy(&module->search_lock);
    free(module);
}

const struct module_files *module_files(struct module *module)
{
    pthread_mutex_lock(&module->search_lock);
    if (!module->is_searched && module->spec.kind == MODULE_ELF)
        module->files = module_files_find(&module->spec, &module->context->search);
    module->is_searched = true;
    pthread_mutex_unlock(&module->search_lock);
    return &module->files;
}

static struct elf_file *open_once(struct module *module, const char *path)
{
    struct elf_file *opened[] = {module->code, module->symtab_file};
    for (size_t i = 0; path && i < ARRAY_LEN(opened); i++)
        if (opened[i] && strcmp(opened[i]->path, path) == 0)
            return opened[i];
    return module_files_open(&module->files, path);
}

static void load_elf(struct module *module)
{
    const struct module_files *files = module_files(module);
    module->problem = files->problem;
    module->code = open_once(module, files->code);
    if (!module->code)
        return;
    module->symtab_file = open_once(module, files->symtab);
    module->debug_file = open_once(module, files->debug_info);

    if (module->symtab_file && module->symtab_file != module->code)
        elf_symbols_read(module->symtab_file, SYMBOLS_OF_ALL_KINDS, &module->own_symbols);
    elf_symbols_read(module->code, SYMBOLS_OF_ALL_KINDS, &module->own_symbols);
    symbol_table_seal(&module->own_symbols);
    elf_symbols_read_plt(module->code, &module->own_symbols, &module->texts, &module->plt);
    symbol_table_seal(&module->plt);
    if (module->debug_file)
        module->debug_info = debug_info_open(module->debug_file, module->context->search.symfs);

    elf_file_stop_reading(module->code);
    elf_file_stop_reading(module->symtab_file);
    elf_file_stop_reading(module->debug_file);
}

static void load_kernel(struct module *module)
{
    struct module_context *context = module->context;
    pthread_mutex_lock(&context->kernel_lock);
    struct kernel_match match =
        kernel_symbols_find(&context->kernel, &module->spec, &context->search);
    pthread_mutex_unlock(&context->kernel_lock);
    module->problem = match.problem;
    module->shift = match.shift;
    if (match.symbols)
        module->symbols = match.symbols;
}

void module_load(struct module *module)
{
    module->is_loaded = true;
    module->symbols = &module->own_symbols;
    switch (module->spec.kind) {
    case MODULE_ELF:
        load_elf(module);
        break;
    case MODULE_KERNEL:
    case MODULE_KERNEL_EXTENSION:
        load_kernel(module);
        break;
    case MODULE_JIT:
        if (!jit_map_read(module->spec.pid, module->context->search.symfs, &module->jit_map,
                          &module->own_symbols))
            module->problem = PROBLEM_NO_JIT_MAP;
        break;
    case MODULE_FUNCTION:
        symbol_table_add(&module->own_symbols, (struct symbol){module->spec.symbol, 0, UINT64_MAX});
        symbol_table_seal(&module->own_symbols);
        break;
    }
}

/* Strings are compared by address, for speed. The builder later merges any that are equal. */
static uint32_t intern_function(struct module *module, struct source_function source)
{
    struct hash_probe probe =
        hash_index_probe(&module->function_index, hash_number((uintptr_t)source.name.data));
    for (uint32_t id; hash_probe_next(&probe, &id);) {
        const struct source_function *known = &module->functions.items[id].source;
        if (known->name.data == source.name.data && known->file.data == source.file.data &&
            known->line == source.line)
            return id;
    }
    struct span name = demangle(source.name, &module->scratch);
    if (name.data != source.name.data)
        name = arena_copy(&module->texts, name);
    hash_probe_insert(&probe, (uint32_t)module->functions.count);
    array_push(&module->functions, (struct module_function){source, name});
    return (uint32_t)module->functions.count - 1;
}

static void add_frame(struct module *module, struct source_frame frame)
{
    if (!frame.function.name.size)
        return;
    uint32_t function = intern_function(module, frame.function);
    array_push(&module->frames,
               (struct module_frame){function, frame.line, frame.column, frame.file});
}

/* The real function goes by its symbol, as it does in perf, and that name tells clones apart. */
static void add_frames(struct module *module, const struct symbol *symbol,
                       struct inline_chain chain)
{
    struct source_frame host = chain.count ? chain.frames[chain.count - 1] : chain.bare_line;
    if (symbol)
        host.function.name = symbol->name;
    if (!host.function.name.size)
        return;
    for (size_t i = 0; i + 1 < chain.count && !module->context->without_inlined_frames; i++)
        add_frame(module, chain.frames[i]);
    add_frame(module, host);
}

const struct symbol *module_find_symbol(const struct module *module, uint64_t address)
{
    const struct symbol *slot = symbol_table_find(&module->plt, address);
    return slot ? slot : symbol_table_find(module->symbols, address);
}

static struct module_place resolve(struct module *module, struct module_address given)
{
    struct module_place place = {.offset = given.value,
                                 .first_frame = (uint32_t)module->frames.count};
    uint64_t address = given.value + module->shift;
    bool is_elf = module->spec.kind == MODULE_ELF;
    if (is_elf && !module_files_translate(&module->files, module->spec.base, &address))
        return place;
    const struct symbol *symbol = module_find_symbol(module, address);
    if (symbol)
        place.offset = address - symbol->start;
    if (given.is_return && place.offset)
        address--;
    struct inline_chain chain = {0};
    if (module->debug_info)
        chain = debug_info_locate(module->debug_info, address);
    add_frames(module, symbol, chain);
    place.address = is_elf ? address : 0;
    place.frame_count = (uint32_t)module->frames.count - place.first_frame;
    place.unit = chain.unit.size ? chain.unit.data : NULL;
    place.has_source_function = chain.count > 0;
    return place;
}

void module_resolve(struct module *module)
{
    if (!module->is_loaded)
        module_load(module);
    for (size_t i = 0; i < module->pending.count; i++)
        array_push(&module->places, resolve(module, module->pending.items[i]));
    module->pending.count = 0;
}
