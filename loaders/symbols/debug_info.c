#include "loaders/symbols/debug_info.h"

#ifdef WITH_SYMBOLS

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <sys/stat.h>

#include "loaders/symbols/build_id.h"
#include "loaders/symbols/range_index.h"
#include "loaders/symbols/search.h"
#include "model/base/key_table.h"
#include "model/base/string_table.h"

#define NO_SCOPE NO_RANGE

/* The code of a function, or of one inlined call. It is described when it is first met. */
struct scope {
    Dwarf_Die entry;
    uint32_t caller;      /* the scope that it was inlined into, or NO_SCOPE */
    uint32_t description; /* its place in `descriptions` plus one, or 0 */
};

struct description {
    struct source_function function;
    struct source_frame call; /* where it was inlined; it has no function */
};

/* A function that has code. Its inlined calls are read when an address first falls in it. */
struct body {
    Dwarf_Die entry;
    ARRAY(struct scope) scopes;
    struct range_index scope_ranges;
};

/* How far a unit has been searched for functions. Most lie outside any type or function, and
 * skipping those saves reading most of a C++ unit. */
enum depth { DEPTH_NONE, DEPTH_NAMESPACES, DEPTH_ALL };

struct unit {
    Dwarf_Die root;
    bool is_skeleton; /* its entries are in a .dwo file that has not been looked for yet */
    enum depth depth;
    ARRAY(struct body) bodies;
    struct range_index body_ranges;
};

struct debug_info {
    const char *path;
    Dwarf *dwarf, *supplement;
    struct elf_file *supplement_file;
    ARRAY(struct unit) units;
    struct range_index unit_ranges;
    struct string_table paths;
    struct string_table external_names;
    ARRAY(struct source_function) externals; /* by name */
    struct key_table origins;
    ARRAY(struct source_function) origin_functions;
    ARRAY(struct description) descriptions;
    ARRAY(struct source_frame) chain;
    struct buffer scratch;
};

/* The entries from a root down to the current one, in a pre-order walk. */
struct walk {
    ARRAY(struct scope) path;
    bool skips_children; /* of the current entry */
};

static struct walk walk_start(struct scope root)
{
    struct walk walk = {0};
    array_push(&walk.path, root);
    return walk;
}

/* The next entry, whose `caller` is handed down to its children. NULL ends and frees the walk. */
static struct scope *walk_next(struct walk *walk)
{
    Dwarf_Die next;
    const char *current = array_last(&walk->path).entry.addr;
    bool found = !walk->skips_children && dwarf_child(&array_last(&walk->path).entry, &next) == 0;
    walk->skips_children = false;
    while (!found && walk->path.count > 1)
        found = dwarf_siblingof(&walk->path.items[--walk->path.count].entry, &next) == 0;
    if (!found || (const char *)next.addr <= current) { /* a damaged link may lead backwards */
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

static bool may_have_code(Dwarf_Die *entry)
{
    return dwarf_hasattr(entry, DW_AT_low_pc) || dwarf_hasattr(entry, DW_AT_ranges);
}

/* Goes one step deeper than before. What was found before keeps its place, and so its scopes. */
static void index_bodies(struct unit *unit)
{
    unit->depth++;
    struct key_table known = {0};
    for (size_t i = 0; i < unit->bodies.count; i++)
        key_table_intern(&known, (uintptr_t)unit->bodies.items[i].entry.addr);
    struct walk walk = walk_start((struct scope){unit->root});
    for (struct scope *scope; (scope = walk_next(&walk));) {
        int tag = dwarf_tag(&scope->entry);
        walk.skips_children = unit->depth == DEPTH_NAMESPACES && tag != DW_TAG_namespace;
        if (tag == DW_TAG_subprogram && may_have_code(&scope->entry) &&
            key_table_find(&known, (uintptr_t)scope->entry.addr) == NO_KEY &&
            add_ranges(&unit->body_ranges, &scope->entry, unit->bodies.count))
            array_push(&unit->bodies, (struct body){scope->entry});
    }
    key_table_free(&known);
    range_index_seal(&unit->body_ranges);
}

static void index_scopes(struct body *body)
{
    array_push(&body->scopes, (struct scope){body->entry, NO_SCOPE});
    add_ranges(&body->scope_ranges, &body->entry, 0);
    struct walk walk = walk_start((struct scope){body->entry, .caller = 0});
    for (struct scope *scope; (scope = walk_next(&walk));) {
        int tag = dwarf_tag(&scope->entry);
        walk.skips_children = tag == DW_TAG_subprogram;
        if (tag == DW_TAG_inlined_subroutine &&
            add_ranges(&body->scope_ranges, &scope->entry, body->scopes.count)) {
            array_push(&body->scopes, *scope);
            scope->caller = (uint32_t)body->scopes.count - 1;
        }
    }
    range_index_seal(&body->scope_ranges);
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
    while (span_take_prefix(&path, SPAN("./")))
        continue;
    if (!path.size || path.data[0] == '/')
        return path;
    struct span folder = text_of(root, DW_AT_comp_dir);
    if (!span_starts_with(folder, SPAN("/")))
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

/* All the inlined copies of a function point to one entry, which is described once. */
static struct source_function describe_inlined(struct debug_info *info, Dwarf_Die *entry)
{
    Dwarf_Attribute attribute;
    Dwarf_Die origin;
    if (!dwarf_formref_die(dwarf_attr(entry, DW_AT_abstract_origin, &attribute), &origin))
        return describe(info, entry);
    uint32_t id = key_table_intern(&info->origins, (uintptr_t)origin.addr);
    if (id == info->origin_functions.count)
        array_push(&info->origin_functions, describe(info, &origin));
    return info->origin_functions.items[id];
}

static const struct description *describe_scope(struct debug_info *info, struct scope *scope)
{
    if (!scope->description) {
        Dwarf_Die *entry = &scope->entry;
        struct description description = {describe_inlined(info, entry)};
        if (scope->caller != NO_SCOPE)
            description.call = (struct source_frame){.file = file_of(info, entry, DW_AT_call_file),
                                                     number_of(entry, DW_AT_call_line),
                                                     number_of(entry, DW_AT_call_column)};
        array_push(&info->descriptions, description);
        scope->description = (uint32_t)info->descriptions.count;
    }
    return &info->descriptions.items[scope->description - 1];
}

/* The link holds a path and, after its NUL, a build id. */
static struct elf_file *find_supplement(const struct elf_file *file, const char *symfs)
{
    Elf_Data *data = elf_getdata(elf_file_section(file, ".gnu_debugaltlink"), NULL);
    struct span link = data && data->d_buf ? (struct span){data->d_buf, data->d_size} : SPAN("");
    struct span path = span_take_until(&link, '\0');
    if (!link.size)
        return NULL;
    struct buffer build_id = {0};
    build_id_describe(link, &build_id);
    struct elf_file *found = search_supplement(file, path.data, buffer_span(&build_id), symfs);
    buffer_free(&build_id);
    return found;
}

static void open_dwarf(struct debug_info *info, struct elf_file *file, const char *symfs)
{
    static const char *const sections[] = {"info",   "abbrev",   "addr", "line",        "line_str",
                                           "ranges", "rnglists", "str",  "str_offsets", NULL};
    info->supplement_file = find_supplement(file, symfs);
    info->dwarf = elf_file_open_dwarf(file, sections);
    if (!info->dwarf || !info->supplement_file)
        return;
    info->supplement = elf_file_open_dwarf(info->supplement_file, sections);
    elf_file_stop_reading(info->supplement_file);
    if (info->supplement)
        dwarf_setalt(info->dwarf, info->supplement);
}

struct debug_info *debug_info_open(struct elf_file *file, const char *symfs)
{
    struct debug_info *info = xcalloc(1, sizeof *info);
    info->path = file->path;
    open_dwarf(info, file, symfs);
    Dwarf_CU *unit = NULL;
    Dwarf_Die root;
    uint8_t type;
    while (dwarf_get_units(info->dwarf, unit, &unit, NULL, &type, &root, NULL) == 0) {
        if (type != DW_UT_compile && type != DW_UT_partial && type != DW_UT_skeleton)
            continue;
        add_ranges(&info->unit_ranges, &root, info->units.count);
        array_push(&info->units, (struct unit){root, .is_skeleton = type == DW_UT_skeleton});
    }
    range_index_seal(&info->unit_ranges);
    if (info->units.count)
        return info;
    debug_info_close(info);
    return NULL;
}

static void free_unit(struct unit *unit)
{
    for (size_t i = 0; i < unit->bodies.count; i++) {
        array_free(&unit->bodies.items[i].scopes);
        range_index_free(&unit->bodies.items[i].scope_ranges);
    }
    array_free(&unit->bodies);
    range_index_free(&unit->body_ranges);
}

void debug_info_close(struct debug_info *info)
{
    if (!info)
        return;
    for (size_t i = 0; i < info->units.count; i++)
        free_unit(&info->units.items[i]);
    array_free(&info->units);
    range_index_free(&info->unit_ranges);
    string_table_free(&info->paths);
    string_table_free(&info->external_names);
    array_free(&info->externals);
    key_table_free(&info->origins);
    array_free(&info->origin_functions);
    array_free(&info->descriptions);
    array_free(&info->chain);
    buffer_free(&info->scratch);
    dwarf_end(info->dwarf);
    dwarf_end(info->supplement);
    elf_file_close(info->supplement_file);
    free(info);
}

/* Each part of the path counts from the one before, unless it is absolute. */
static bool is_special_file(struct debug_info *info, struct span folder, struct span name)
{
    char *binary = realpath(info->path, NULL);
    struct span path = span_of(binary);
    const struct span parts[] = {span_first(path, path.size - span_base_name(path).size), folder,
                                 name};
    info->scratch.size = 0;
    for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
        if (span_starts_with(parts[i], SPAN("/")))
            info->scratch.size = 0;
        buffer_add_char(&info->scratch, '/');
        buffer_add(&info->scratch, parts[i]);
    }
    free(binary);
    struct stat status;
    return stat(buffer_text(&info->scratch), &status) == 0 && !S_ISREG(status.st_mode);
}

/* libdw opens the .dwo file itself, in one of two places, and would wait there for a FIFO. */
static struct unit *open_unit(struct debug_info *info, size_t id)
{
    struct unit *unit = &info->units.items[id];
    if (!unit->is_skeleton)
        return unit;
    unit->is_skeleton = false;
    struct span name = text_of(&unit->root, DW_AT_dwo_name);
    if (!name.size)
        name = text_of(&unit->root, DW_AT_GNU_dwo_name);
    Dwarf_Die split_root;
    if (!is_special_file(info, SPAN(""), name) &&
        !is_special_file(info, text_of(&unit->root, DW_AT_comp_dir), name) &&
        dwarf_cu_info(unit->root.cu, NULL, NULL, NULL, &split_root, NULL, NULL, NULL) == 0 &&
        split_root.addr)
        unit->root = split_root;
    return unit;
}

static struct source_frame line_of(struct debug_info *info, struct unit *unit, uint64_t address)
{
    int line = 0, column = 0;
    Dwarf_Line *row = dwarf_getsrc_die(&unit->root, address);
    dwarf_lineno(row, &line);
    dwarf_linecol(row, &column);
    return (struct source_frame){
        .file = full_path(info, &unit->root, span_of(dwarf_linesrc(row, NULL, NULL))),
        (uint32_t)line,
        (uint32_t)column};
}

static struct body *find_body(struct unit *unit, uint64_t address)
{
    uint32_t id;
    while ((id = range_index_find(&unit->body_ranges, address)) == NO_RANGE) {
        if (unit->depth == DEPTH_ALL)
            return NULL;
        index_bodies(unit);
    }
    struct body *body = &unit->bodies.items[id];
    if (!body->scopes.count)
        index_scopes(body);
    return body;
}

struct inline_chain debug_info_locate(struct debug_info *info, uint64_t address)
{
    uint32_t id = range_index_find(&info->unit_ranges, address);
    if (id == NO_RANGE)
        return (struct inline_chain){0};
    struct unit *unit = open_unit(info, id);
    struct body *body = find_body(unit, address);
    struct source_frame line = line_of(info, unit, address), frame = line;

    info->chain.count = 0;
    for (id = body ? range_index_find(&body->scope_ranges, address) : NO_SCOPE; id != NO_SCOPE;
         id = body->scopes.items[id].caller) {
        const struct description *description = describe_scope(info, &body->scopes.items[id]);
        frame.function = description->function;
        if (!frame.function.file.size) /* line tables only */
            frame.function.file = frame.file;
        array_push(&info->chain, frame);
        frame = description->call;
    }
    return (struct inline_chain){info->chain.items, info->chain.count,
                                 text_of(&unit->root, DW_AT_name), line};
}

void debug_info_search(struct debug_info *info, const struct function_search *search)
{
    for (size_t i = 0; i < info->units.count; i++) {
        struct walk walk = walk_start((struct scope){open_unit(info, i)->root});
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

struct debug_info *debug_info_open(struct elf_file *file, const char *symfs)
{
    (void)file, (void)symfs;
    return NULL;
}

void debug_info_close(struct debug_info *info)
{
    (void)info;
}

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
