#include "loaders/symbols/kernel.h"

#include <sys/utsname.h>

#include "loaders/symbols/build_id.h"
#include "loaders/symbols/regular_file.h"
#include "model/base/number.h"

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

static struct symbol_table *table_of(struct kernel_symbols *kernel, struct span owner)
{
    span_take_prefix(&owner, SPAN("["));
    span_take_suffix(&owner, SPAN("]"));
    uint32_t id = string_table_intern(&kernel->owners, owner);
    array_extend(&kernel->tables, id + 1, (struct symbol_table){0});
    return &kernel->tables.items[id];
}

/* "ffffffffc0201000 t ext4_sync_fs\t[ext4]". Without permission every address is 0. */
static bool parse_lines(struct kernel_symbols *kernel)
{
    struct symbol_table *table = NULL;
    struct span rest = buffer_span(&kernel->text), owner = SPAN("");
    for (uint32_t number = 0; rest.size; number++) {
        struct span line = span_take_until(&rest, '\n');
        uint64_t address;
        if (!parse_hex(span_take_until(&line, ' '), &address) || !address || line.size < 3 ||
            !span_find(SPAN("TtWwDdBb"), line.data[0]))
            continue;
        line = span_skip(line, 2);
        struct span name = span_take_until(&line, '\t');
        if (!table || !span_equal(line, owner))
            table = table_of(kernel, owner = line);
        uint64_t end = address + MIN(MOST_SYMBOL_BYTES, UINT64_MAX - address);
        if (!span_starts_with(name, SPAN("$")))
            symbol_table_add(table, (struct symbol){name, address, end, number, true});
    }
    for (size_t i = 0; i < kernel->tables.count; i++)
        symbol_table_seal(&kernel->tables.items[i]);
    return table != NULL;
}

static bool read_list(struct kernel_symbols *kernel, const char *path)
{
    return regular_file_read(path, &kernel->text) && parse_lines(kernel);
}

void kernel_symbols_read(struct kernel_symbols *kernel, const struct search_options *options)
{
    kernel->is_read = true;
    if (options->is_same_kernel && read_list(kernel, "/proc/kallsyms"))
        return;
    struct buffer cached = {0};
    build_id_add_cache_folder(options->kernel_build_id, options->symfs, &cached);
    buffer_add_text(&cached, "/kallsyms");
    if (!build_id_is_valid(options->kernel_build_id) || !read_list(kernel, buffer_text(&cached)))
        kernel->problem = options->is_same_kernel ? PROBLEM_KERNEL_HIDDEN : PROBLEM_OTHER_KERNEL;
    buffer_free(&cached);
}

void kernel_symbols_free(struct kernel_symbols *kernel)
{
    for (size_t i = 0; i < kernel->tables.count; i++)
        symbol_table_free(&kernel->tables.items[i]);
    array_free(&kernel->tables);
    string_table_free(&kernel->owners);
    buffer_free(&kernel->text);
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

const struct symbol_table *kernel_symbols_of(const struct kernel_symbols *kernel,
                                             const struct module_spec *module, uint64_t *shift)
{
    for (size_t i = 0; i < kernel->tables.count; i++) {
        if (is_owner(kernel->owners.strings.items[i], module)) {
            *shift = shift_of(&kernel->tables.items[i], module);
            return &kernel->tables.items[i];
        }
    }
    return NULL;
}
