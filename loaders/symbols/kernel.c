#include "loaders/symbols/kernel.h"

#include <sys/utsname.h>

#include "loaders/symbols/build_id.h"
#include "model/base/number.h"
#include "model/base/regular_file.h"

enum {
    PAGE_BYTES = 4096,
    MOST_SYMBOL_BYTES = 1 << 20, /* kallsyms has no sizes, and the last symbol must end somewhere */
};

bool kernel_is_running(struct span build_id, struct span release)
{
    struct buffer notes = {0}, own_id = {0};
    if (build_id.size && regular_file_read("/sys/kernel/notes", &notes))
        build_id_from_notes(buffer_span(&notes), &own_id);
    struct utsname system;
    bool is_running = own_id.size
                          ? build_id_equal(build_id, buffer_span(&own_id))
                          : uname(&system) == 0 && span_equal(release, span_of(system.release));
    buffer_free(&own_id);
    buffer_free(&notes);
    return is_running;
}

static struct symbol_table *table_of(struct kallsyms *list, struct span owner)
{
    span_take_prefix(&owner, SPAN("["));
    span_take_suffix(&owner, SPAN("]"));
    uint32_t id = string_table_intern(&list->owners, owner);
    array_extend(&list->tables, id + 1, (struct symbol_table){0});
    return &list->tables.items[id];
}

/* "ffffffffc0201000 t ext4_sync_fs\t[ext4]". Without permission every address is 0. */
static void parse_lines(struct kallsyms *list)
{
    struct symbol_table *table = NULL;
    struct span rest = buffer_span(&list->text), owner = SPAN("");
    for (uint32_t number = 0; rest.size; number++) {
        struct span line = span_take_until(&rest, '\n');
        uint64_t address;
        if (!parse_hex(span_take_until(&line, ' '), &address) || !address || line.size < 3 ||
            !span_find(SPAN("TtWwDdBb"), line.data[0]))
            continue;
        line = span_skip(line, 2);
        struct span name = span_take_until(&line, '\t');
        if (!table || !span_equal(line, owner))
            table = table_of(list, owner = line);
        uint64_t end = address + MIN(MOST_SYMBOL_BYTES, UINT64_MAX - address);
        if (!span_starts_with(name, SPAN("$")))
            symbol_table_add(table, (struct symbol){name, address, end, number, true});
    }
    for (size_t i = 0; i < list->tables.count; i++)
        symbol_table_seal(&list->tables.items[i]);
}

/* "snd_pcm" is the module of "[snd_pcm]" and of "/lib/modules/6.1/snd-pcm.ko.xz". */
static bool is_owner(struct span owner, const struct module_spec *module)
{
    if (module->kind == MODULE_KERNEL)
        return !owner.size;
    struct span file = span_base_name(module->path);
    span_take_prefix(&file, SPAN("["));
    span_take_suffix(&file, SPAN("]"));
    struct span name = span_take_until(&file, '.');
    bool is_same = name.size && name.size == owner.size;
    for (size_t i = 0; is_same && i < name.size; i++)
        is_same = owner.data[i] == (name.data[i] == '-' ? '_' : name.data[i]);
    return is_same;
}

/* The name lies in its line, after the letter of its type and a space. */
static bool is_code(const struct symbol *symbol)
{
    return span_find(SPAN("Tt"), symbol->name.data[-2]);
}

static uint64_t shift_of(const struct symbol_table *table, const struct module_spec *module)
{
    if (module->kind == MODULE_KERNEL_EXTENSION) {
        /* Its code starts on a page, and has a symbol there. */
        uint64_t code = UINT64_MAX;
        for (size_t i = 0; i < table->symbols.count; i++) {
            const struct symbol *symbol = &table->symbols.items[i];
            if (is_code(symbol))
                code = MIN(code, symbol->start);
        }
        return code - code % PAGE_BYTES;
    }
    for (size_t i = 0; module->symbol_address && i < table->symbols.count; i++)
        if (span_equal(table->symbols.items[i].name, module->symbol))
            return table->symbols.items[i].start - module->symbol_address;
    return 0;
}

/* Returns whether the list could be read and has addresses. */
static bool search_list(struct kallsyms *list, const char *path, const struct module_spec *module,
                        struct kernel_match *match)
{
    if (!list->is_read && regular_file_read(path, &list->text))
        parse_lines(list);
    list->is_read = true;
    for (size_t i = 0; i < list->tables.count && !match->symbols; i++) {
        if (is_owner(list->owners.strings.items[i], module)) {
            match->symbols = &list->tables.items[i];
            match->shift = shift_of(match->symbols, module);
        }
    }
    return list->tables.count > 0;
}

static bool search_cache(struct kallsyms *list, const struct module_spec *module,
                         const struct search_options *options, struct kernel_match *match)
{
    if (!build_id_is_valid(options->kernel_build_id))
        return false;
    struct buffer path = {0};
    build_id_add_cache_folder(options->kernel_build_id, options->symfs, &path);
    buffer_add_text(&path, "/kallsyms");
    bool is_usable = search_list(list, buffer_text(&path), module, match);
    buffer_free(&path);
    return is_usable;
}

/* The kernel takes 50 ms to print its list. For the kernel proper, perf's copy from any boot is as
 * good, provided that the profile tells how far it has moved. */
struct kernel_match kernel_symbols_find(struct kernel_symbols *kernel,
                                        const struct module_spec *module,
                                        const struct search_options *options)
{
    struct kernel_match match = {0};
    bool found =
        (module->symbol_address && search_cache(&kernel->cached, module, options, &match)) ||
        (options->is_same_kernel &&
         search_list(&kernel->running, "/proc/kallsyms", module, &match)) ||
        ((module->kind == MODULE_KERNEL_EXTENSION || !options->is_same_kernel) &&
         search_cache(&kernel->cached, module, options, &match));
    if (!found)
        match.problem = options->is_same_kernel ? PROBLEM_KERNEL_HIDDEN : PROBLEM_OTHER_KERNEL;
    return match;
}

static void free_list(struct kallsyms *list)
{
    for (size_t i = 0; i < list->tables.count; i++)
        symbol_table_free(&list->tables.items[i]);
    array_free(&list->tables);
    string_table_free(&list->owners);
    buffer_free(&list->text);
}

void kernel_symbols_free(struct kernel_symbols *kernel)
{
    free_list(&kernel->running);
    free_list(&kernel->cached);
}
