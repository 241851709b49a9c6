#include "loaders/symbols/debug_info.h"

#ifdef WITH_SYMBOLS

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "loaders/symbols/range_index.h"
#include "model/base/buffer.h"
#include "model/base/string_table.h"

#define NO_SCOPE NO_RANGE

/* The code of a function, or of one inlined call. */
struct scope {
    Dwarf_Die entry;
    uint32_t caller; /* the scope that it was inlined into, or NO_SCOPE */
};

/* A compilation unit. Its scopes are read when an address first falls in it. */
struct unit {
    Dwarf_Die root;
    bool indexed;
    ARRAY(struct scope) scopes;
    struct range_index scope_ranges;
};

struct debug_info {
    Dwarf *dwarf;
    ARRAY(struct unit) units;
    struct range_index unit_ranges;
    struct string_table paths;
    struct string_table external_names;
    ARRAY(struct source_function) externals; /* by name */
    ARRAY(struct source_frame) chain;
    struct buffer scratch;
};

/* The entries from the root of a unit down to the current one, in a pre-order walk. */
struct walk {
    ARRAY(struct scope) path;
};

static struct walk walk_start(const struct unit *unit)
{
    struct walk walk = {0};
    array_push(&walk.path, (struct scope){unit->root, NO_SCOPE});
    return walk;
}

/* The next entry, whose `caller` is handed down to its children. NULL ends and frees the walk. */
static struct scope *walk_next(struct walk *walk)
{
    Dwarf_Die next;
    bool found = dwarf_child(&array_last(&walk->path).entry, &next) == 0;
    while (!found && walk->path.count > 1)
        found = dwarf_siblingof(&walk->path.items[--walk->path.count].entry, &next) == 0;
    if (!found) {
        array_free(&walk->path);
        return NULL;
    }
    struct scope child = {next, array_last(&walk->path).caller};
    array_push(&walk->path, child);
    return &array_last(&walk->path);
}

/* Returns whether the entry has code. The linker leaves what it discarded at address 0. */
static bool add_ranges(struct range_index *index, Dwarf_Die *entry, size_t id)
{
    size_t known = index->ranges.count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(entry, next, &base, &start, &end)) > 0;)
        if (start)
            range_index_add(index, start, end, (uint32_t)id);
    return index->ranges.count > known;
}

static void index_scopes(struct unit *unit)
{
    struct walk walk = walk_start(unit);
    for (struct scope *scope; (scope = walk_next(&walk));) {
        int tag = dwarf_tag(&scope->entry);
        if (tag == DW_TAG_subprogram)
            scope->caller = NO_SCOPE;
        else if (tag != DW_TAG_inlined_subroutine || scope->caller == NO_SCOPE)
            continue;
        if (add_ranges(&unit->scope_ranges, &scope->entry, unit->scopes.count)) {
            array_push(&unit->scopes, *scope);
            scope->caller = (uint32_t)unit->scopes.count - 1;
        }
    }
    range_index_seal(&unit->scope_ranges);
    unit->indexed = true;
}

static uint32_t number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &value) ? 0
                                                                                  : (uint32_t)value;
}

static struct span text_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return span_of(dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute)));
}

static struct span name_of(Dwarf_Die *entry)
{
    struct span name = text_of(entry, DW_AT_linkage_name);
    if (!name.size)
        name = text_of(entry, DW_AT_MIPS_linkage_name);
    return name.size ? name : text_of(entry, DW_AT_name);
}

static struct span full_path(struct debug_info *info, Dwarf_Die *root, struct span path)
{
    struct span folder = text_of(root, DW_AT_comp_dir);
    while (span_take_prefix(&path, SPAN("./")))
        continue;
    if (!path.size || path.data[0] == '/' || !span_starts_with(folder, SPAN("/")))
        return path;
    info->scratch.size = 0;
    buffer_printf(&info->scratch, "%s/%s", folder.data, path.data);
    uint32_t id = string_table_intern(&info->paths, buffer_span(&info->scratch));
    return info->paths.strings.items[id];
}

/* dwarf_decl_file() before elfutils 0.189 takes file 0, the main one in DWARF 5, for none. */
static struct span file_of(struct debug_info *info, Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Die root;
    Dwarf_Half version;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number) ||
        !dwarf_cu_die(attribute.cu, &root, &version, NULL, NULL, NULL, NULL, NULL) ||
        (!number && version < 5) || dwarf_getsrcfiles(&root, &files, NULL))
        return SPAN("");
    return full_path(info, &root, span_of(dwarf_filesrc(files, number, NULL, NULL)));
}

/* Units may spell the path of one header in several ways, so an external function is described
 * once for all of them. */
static struct source_function describe(struct debug_info *info, Dwarf_Die *entry)
{
    struct span name = name_of(entry);
    bool external = dwarf_hasattr_integrate(entry, DW_AT_external);
    if (external) {
        uint32_t id = string_table_intern(&info->external_names, name);
        if (id < info->externals.count)
            return info->externals.items[id];
    }
    struct source_function function = {name, file_of(info, entry, DW_AT_decl_file),
                                       number_of(entry, DW_AT_decl_line)};
    if (external)
        array_push(&info->externals, function);
    return function;
}

struct debug_info *debug_info_open(struct Elf *elf)
{
    struct debug_info *info = xcalloc(1, sizeof *info);
    info->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_CU *unit = NULL;
    Dwarf_Die root, split_root;
    uint8_t type;
    while (dwarf_get_units(info->dwarf, unit, &unit, NULL, &type, &root, &split_root) == 0) {
        if (type != DW_UT_compile && type != DW_UT_partial && type != DW_UT_skeleton)
            continue;
        add_ranges(&info->unit_ranges, &root, info->units.count);
        bool is_split = type == DW_UT_skeleton && split_root.addr;
        array_push(&info->units, (struct unit){.root = is_split ? split_root : root});
    }
    range_index_seal(&info->unit_ranges);
    if (info->units.count)
        return info;
    debug_info_close(info);
    return NULL;
}

void debug_info_close(struct debug_info *info)
{
    if (!info)
        return;
    for (size_t i = 0; i < info->units.count; i++) {
        array_free(&info->units.items[i].scopes);
        range_index_free(&info->units.items[i].scope_ranges);
    }
    array_free(&info->units);
    range_index_free(&info->unit_ranges);
    string_table_free(&info->paths);
    string_table_free(&info->external_names);
    array_free(&info->externals);
    array_free(&info->chain);
    buffer_free(&info->scratch);
    dwarf_end(info->dwarf);
    free(info);
}

struct place {
    struct span file;
    uint32_t line, column;
};

static struct place place_of_address(struct debug_info *info, struct unit *unit, uint64_t address)
{
    int line = 0, column = 0;
    Dwarf_Line *row = dwarf_getsrc_die(&unit->root, address);
    dwarf_lineno(row, &line);
    dwarf_linecol(row, &column);
    return (struct place){full_path(info, &unit->root, span_of(dwarf_linesrc(row, NULL, NULL))),
                          (uint32_t)line, (uint32_t)column};
}

static struct place place_of_call(struct debug_info *info, Dwarf_Die *inlined)
{
    return (struct place){file_of(info, inlined, DW_AT_call_file),
                          number_of(inlined, DW_AT_call_line),
                          number_of(inlined, DW_AT_call_column)};
}

struct inline_chain debug_info_locate(struct debug_info *info, uint64_t address)
{
    uint32_t id = range_index_find(&info->unit_ranges, address);
    if (id == NO_RANGE)
        return (struct inline_chain){0};
    struct unit *unit = &info->units.items[id];
    if (!unit->indexed)
        index_scopes(unit);

    info->chain.count = 0;
    struct place place = place_of_address(info, unit, address);
    for (id = range_index_find(&unit->scope_ranges, address); id != NO_SCOPE;) {
        struct scope *scope = &unit->scopes.items[id];
        struct source_frame frame = {describe(info, &scope->entry), place.line, place.column};
        if (!frame.function.file.size) /* line tables only */
            frame.function.file = place.file;
        array_push(&info->chain, frame);
        place = place_of_call(info, &scope->entry);
        id = scope->caller;
    }
    return (struct inline_chain){info->chain.items, info->chain.count,
                                 text_of(&unit->root, DW_AT_name)};
}

void debug_info_search(struct debug_info *info, const struct function_search *search)
{
    for (size_t i = 0; i < info->units.count; i++) {
        struct walk walk = walk_start(&info->units.items[i]);
        for (struct scope *scope; (scope = walk_next(&walk));) {
            if (dwarf_tag(&scope->entry) != DW_TAG_subprogram ||
                dwarf_hasattr(&scope->entry, DW_AT_declaration) ||
                !search->wants(search->context, name_of(&scope->entry)))
                continue;
            struct source_function function = describe(info, &scope->entry);
            search->found(search->context, &function);
        }
    }
}

#else /* No binary can be opened, so there is nothing to ask these about. */

struct inline_chain debug_info_locate(struct debug_info *info, uint64_t address)
{
    (void)info, (void)address;
    return (struct inline_chain){0};
}

void debug_info_search(struct debug_info *info, const struct function_search *search)
{
    (void)info, (void)search;
}

#endif
