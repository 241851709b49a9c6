#include "loaders/formats/heaptrack/code.h"

#include "loaders/symbols/unnamed.h"

static const char *const allocators[] = {
    "operator new(unsigned long)",
    "operator new[](unsigned long)",
    "operator new(unsigned int)",
    "operator new[](unsigned int)",
};

struct code code_new(struct builder *builder)
{
    struct code code = {builder, suppressions_new()};
    array_push(&code.strings, (struct code_string){NO_STRING});
    array_push(&code.addresses, (struct code_address){0});
    array_push(&code.stacks, (struct heap_stack){ROOT_NODE});
    return code;
}

void code_free(struct code *code)
{
    suppressions_free(&code->suppressions);
    array_free(&code->strings);
    array_free(&code->addresses);
    array_free(&code->frames);
    array_free(&code->stacks);
    key_table_free(&code->symbols);
    array_free(&code->symbol_files);
    buffer_free(&code->scratch);
}

void code_add_string(struct code *code, struct span text)
{
    array_push(&code->strings,
               (struct code_string){symbols_intern_string(builder_symbols(code->builder), text),
                                    suppressions_match(&code->suppressions, text)});
}

static struct span text_of(const struct code *code, size_t string)
{
    return symbols_string(builder_symbols(code->builder), code->strings.items[string].text);
}

static bool is_allocator(struct span name)
{
    for (size_t i = 0; i < ARRAY_LEN(allocators); i++)
        if (span_equal(name, span_of(allocators[i])))
            return true;
    return false;
}

/* If heaptrack misses an inlined function, it reports that function's file for the outer one. So an
 * outer function keeps the first file that it was seen in. Inlined functions keep their own files,
 * because their names can be unqualified. */
static struct span file_of_symbol(struct code *code, size_t module, const struct code_place *place)
{
    const struct code_string *strings = code->strings.items;
    uint32_t symbol = key_table_intern(
        &code->symbols, key_of_pair(strings[module].text, strings[place->function].text));
    array_extend(&code->symbol_files, symbol + 1, strings[place->file].text);
    return symbols_string(builder_symbols(code->builder), code->symbol_files.items[symbol]);
}

static frame_id frame_of(struct code *code, size_t module, const struct code_place *place,
                         bool is_inlined)
{
    struct site_spec site = {place->line, .file = text_of(code, place->file),
                             .is_inlined = is_inlined};
    struct function_spec function = {text_of(code, place->function),
                                     .module = text_of(code, module)};
    if (function.name.size)
        function.file = is_inlined ? site.file : file_of_symbol(code, module, place);
    else if (function.module.size)
        function.name = name_after_module(function.module, &code->scratch);
    else
        function.name = SPAN("[unknown]");
    return builder_site(code->builder, builder_function(code->builder, &function), &site);
}

void code_add_address(struct code *code, size_t module, const struct code_place *places,
                      size_t count)
{
    const struct code_string *strings = code->strings.items;
    struct code_address address = {code->frames.count};
    address.frame_count = is_allocator(text_of(code, places[0].function)) ? 0 : count;
    for (size_t i = address.frame_count; i--;) {
        array_push(&code->frames, frame_of(code, module, &places[i], i + 1 < count));
        address.is_suppressed |= strings[module].is_suppressed ||
                                 strings[places[i].function].is_suppressed ||
                                 strings[places[i].file].is_suppressed;
    }
    array_push(&code->addresses, address);
}

/* The address 0 ends a stack, whatever is said to have called it. */
void code_add_stack(struct code *code, size_t address, size_t parent)
{
    const struct code_address *at = &code->addresses.items[address];
    struct heap_stack caller = code->stacks.items[address ? parent : 0];
    node_id node = caller.node;
    for (size_t i = 0; i < at->frame_count; i++)
        node = builder_child(code->builder, node, code->frames.items[at->first_frame + i]);
    array_push(&code->stacks, (struct heap_stack){node, caller.is_suppressed || at->is_suppressed});
}
