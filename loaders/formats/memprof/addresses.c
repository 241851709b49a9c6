#include "loaders/formats/memprof/addresses.h"

#include <inttypes.h>

enum { SHOWN_BUILD_ID_DIGITS = 8 };

static bool is_runtime_source(struct span path)
{
    struct span name = span_base_name(path);
    return span_equal(name, SPAN("memprof_malloc_linux.cpp")) ||
           span_equal(name, SPAN("memprof_new_delete.cpp")) ||
           span_equal(name, SPAN("memprof_interceptors.cpp"));
}

/* The symbol table is no fallback here: it would make malloc the leaf of every stack. */
static void add_source_frames(struct addresses *addresses, const struct binary *binary,
                              uint64_t address)
{
    struct symbolizer *symbolizer = addresses->symbolizer;
    struct module_spec module = {binary->module, binary->file->build_id, .base = BASE_VIRTUAL,
                                 .file = span_of(binary->file->path)};
    location_id location =
        symbolizer_location(symbolizer, symbolizer_module(symbolizer, &module), address, false);
    symbolizer_resolve(symbolizer);
    struct location_facts facts = symbolizer_facts(symbolizer, location);
    if (is_runtime_source(facts.unit))
        return;
    if (!facts.has_source_function) {
        addresses->lacks_functions |= facts.unit.size > 0;
        return;
    }
    struct frame_range frames = symbolizer_frames(symbolizer, location);
    while (frames.count)
        array_push(&addresses->frames, frames.items[--frames.count]);
}

static void add_nameless_frame(struct addresses *addresses, const struct segment *segment,
                               uint64_t address)
{
    struct buffer *name = &addresses->scratch;
    name->size = 0;
    if (segment) {
        buffer_add(name, span_first(segment->build_id, SHOWN_BUILD_ID_DIGITS));
        if (!name->size)
            buffer_printf(name, "module%td", segment - addresses->segments->list.items);
        buffer_add_char(name, '+');
    }
    buffer_printf(name, "0x%" PRIx64, address - (segment ? segment->bias : 0));
    struct function_spec spec = {.name = buffer_span(name)};
    array_push(&addresses->frames, builder_function(addresses->builder, &spec));
}

static void add_frames(struct addresses *addresses, uint64_t address)
{
    const struct segment *segment = segments_find(addresses->segments, address);
    if (!addresses->symbolizer)
        add_nameless_frame(addresses, segment, address);
    else if (segment && segment->binary)
        add_source_frames(addresses, segment->binary, address - segment->bias);
    array_push(&addresses->ends, addresses->frames.count);
}

node_id addresses_descend(struct addresses *addresses, node_id parent, uint64_t address)
{
    uint32_t number = key_table_intern(&addresses->known, address);
    if (number == addresses->ends.count)
        add_frames(addresses, address);
    const size_t *ends = addresses->ends.items;
    for (size_t i = number ? ends[number - 1] : 0; i < ends[number]; i++)
        parent = builder_child(addresses->builder, parent, addresses->frames.items[i]);
    return parent;
}

void addresses_free(struct addresses *addresses)
{
    key_table_free(&addresses->known);
    array_free(&addresses->ends);
    array_free(&addresses->frames);
    buffer_free(&addresses->scratch);
}
