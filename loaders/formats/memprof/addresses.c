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
    for (size_t i = 0; i < frames.count; i++)
        array_push(&addresses->frames, frames.items[i]);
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

/* Root first: the rare addresses near the leaf are then fetched while the others are looked up. */
static void number_addresses(struct addresses *addresses, struct cursor stack)
{
    size_t depth = stack.rest.size / sizeof(uint64_t);
    array_reserve(&addresses->stack, depth);
    array_reserve(&addresses->numbers, depth);
    for (size_t i = depth; i--;)
        addresses->stack.items[i] = cursor_u64(&stack);
    key_table_intern_all(&addresses->known, addresses->stack.items, depth,
                         addresses->numbers.items);
    addresses->numbers.count = depth;
    while (addresses->ends.count < addresses->known.keys.count)
        add_frames(addresses, addresses->known.keys.items[addresses->ends.count]);
}

void addresses_add_stack(struct addresses *addresses, struct cursor stack,
                         struct stack_batch *batch)
{
    number_addresses(addresses, stack);
    const size_t *ends = addresses->ends.items;
    for (size_t level = addresses->numbers.count; level--;) {
        uint32_t number = addresses->numbers.items[level];
        for (size_t i = number ? ends[number - 1] : 0; i < ends[number]; i++)
            array_push(&batch->frames, addresses->frames.items[i]);
    }
}

void addresses_free(struct addresses *addresses)
{
    key_table_free(&addresses->known);
    array_free(&addresses->ends);
    array_free(&addresses->frames);
    array_free(&addresses->stack);
    array_free(&addresses->numbers);
    buffer_free(&addresses->scratch);
}
