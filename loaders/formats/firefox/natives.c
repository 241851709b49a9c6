#include "loaders/formats/firefox/natives.h"

#include "loaders/formats/firefox/sidecar.h"
#include "loaders/symbols/search.h"
#include "loaders/symbols/symbolizer.h"

struct native {
    const struct library *library;
    uint64_t address;
    location_id location;
    bool lacks_binary;
    frame_id from_sidecar; /* NO_FRAME unless it is named there and not by a binary */
};

struct natives {
    struct load *load;
    struct symbolizer *symbolizer;
    struct sidecar sidecar;
    struct key_table libraries; /* by their place in memory */
    ARRAY(module_id) modules;   /* by library */
    ARRAY(struct native) list;
    ARRAY(location_id) stack;
    bool may_lack_names;
};

struct natives *natives_new(struct load *load)
{
    struct symbolizer *symbolizer = symbolizer_new(load);
    if (!symbolizer)
        return NULL;
    struct natives *natives = xmalloc(1, sizeof *natives);
    *natives = (struct natives){load, symbolizer};
    return natives;
}

void natives_free(struct natives *natives)
{
    symbolizer_free(natives->symbolizer);
    sidecar_free(&natives->sidecar);
    key_table_free(&natives->libraries);
    array_free(&natives->modules);
    array_free(&natives->list);
    array_free(&natives->stack);
    free(natives);
}

/* A Breakpad id has the first 16 bytes of the build id, with three groups of them reversed. */
static void add_build_id(struct buffer *id, const struct library *library)
{
    static const uint8_t order[BREAKPAD_DIGITS / 2] = {3, 2, 1,  0,  5,  4,  7,  6,
                                                       8, 9, 10, 11, 12, 13, 14, 15};
    if (library->code_id.size || library->breakpad_id.size < BREAKPAD_DIGITS) {
        library_id_add(id, library->code_id);
        return;
    }
    for (size_t i = 0; i < ARRAY_LEN(order); i++)
        library_id_add(id, span_first(span_skip(library->breakpad_id, (size_t)2 * order[i]), 2));
}

/* For a binary without a build id, samply makes up a Breakpad id that matches no file. */
static module_id find_module(struct natives *natives, const struct library *library)
{
    struct buffer id = {0};
    add_build_id(&id, library);
    struct module_spec spec = {library->path.size ? library->path : library->name, buffer_span(&id),
                               .base = BASE_IMAGE, .name = library->name};
    if (id.size && !span_equal(library->debug_path, library->path))
        spec.file = library->debug_path;
    module_id module = symbolizer_module(natives->symbolizer, &spec);
    if (!library->code_id.size && !symbolizer_files(natives->symbolizer, module)->code) {
        spec.build_id = spec.file = SPAN("");
        module_id by_path = symbolizer_module(natives->symbolizer, &spec);
        const struct module_files *files = symbolizer_files(natives->symbolizer, by_path);
        module = files->code && !files->build_id[0] ? by_path : module;
    }
    buffer_free(&id);
    return module;
}

static module_id module_of(struct natives *natives, const struct library *library)
{
    uint32_t index = key_table_intern(&natives->libraries, (uintptr_t)library);
    if (index == natives->modules.count)
        array_push(&natives->modules, find_module(natives, library));
    return natives->modules.items[index];
}

uint32_t natives_add(struct natives *natives, const struct library *library, uint64_t address)
{
    location_id location =
        symbolizer_location(natives->symbolizer, module_of(natives, library), address, false);
    array_push(&natives->list, (struct native){library, address, location});
    return (uint32_t)natives->list.count - 1;
}

uint64_t natives_address(struct natives *natives, const struct library *library, uint64_t address)
{
    const struct module_files *files =
        symbolizer_files(natives->symbolizer, module_of(natives, library));
    if (!files->code || !module_files_translate(files, BASE_IMAGE, &address))
        return 0;
    origin_note_binary(builder_origin(natives->load->builder), library->name.data, files->code);
    return address;
}

/* No binary that the user could give would name its addresses. */
static bool is_in_kernel(const struct library *library)
{
    return span_starts_with(library->name, SPAN("[")) || span_starts_with(library->path, SPAN("["));
}

void natives_resolve(struct natives *natives)
{
    struct builder *builder = natives->load->builder;
    symbolizer_resolve(natives->symbolizer);
    for (size_t i = 0; i < natives->list.count; i++) {
        struct native *native = &natives->list.items[i];
        if (symbolizer_facts(natives->symbolizer, native->location).has_name)
            continue;
        struct function_spec function = {
            sidecar_name(&natives->sidecar, natives->load, native->library, native->address),
            .module = native->library->name};
        if (function.name.size)
            native->from_sidecar =
                builder_site(builder, builder_function(builder, &function),
                             &(struct site_spec){.offset = native->address, .has_offset = true});
        native->lacks_binary = !function.name.size && !is_in_kernel(native->library);
        natives->may_lack_names |= native->lacks_binary;
    }
}

node_id natives_child(struct natives *natives, node_id parent, uint32_t number)
{
    struct builder *builder = natives->load->builder;
    const struct native *native = &natives->list.items[number];
    if (native->from_sidecar != NO_FRAME)
        return builder_child(builder, parent, native->from_sidecar);
    struct frame_range frames = symbolizer_frames(natives->symbolizer, native->location);
    while (frames.count)
        parent = builder_child(builder, parent, frames.items[--frames.count]);
    return parent;
}

bool natives_may_lack_names(const struct natives *natives)
{
    return natives->may_lack_names;
}

void natives_count_stack(struct natives *natives, const uint32_t *stack, size_t depth,
                         uint64_t samples)
{
    natives->stack.count = 0;
    for (size_t i = 0; i < depth; i++) {
        const struct native *native = stack[i] == NO_KEY ? NULL : &natives->list.items[stack[i]];
        array_push(&natives->stack,
                   native && native->lacks_binary ? native->location : UNKNOWN_LOCATION);
    }
    symbolizer_count_stack(natives->symbolizer, natives->stack.items, depth, samples);
}

void natives_report(struct natives *natives)
{
    symbolizer_report(natives->symbolizer, "samples");
}
