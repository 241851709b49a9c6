#include "loaders/formats/perf/stack.h"

#include "loaders/symbols/demangle.h"
#include "loaders/symbols/unnamed.h"

#define UNKNOWN "[unknown]"

static uint32_t note_text(struct perf_stack *stack, uint32_t id, struct span text)
{
    if (id == stack->known.count)
        array_push(&stack->known,
                   (struct perf_text){.has_module = perf_parse_symbol(text).module.size > 0,
                                      .extent = PERF_NO_EXTENT});
    return id;
}

static uint32_t intern_text(struct perf_stack *stack, struct span text)
{
    return note_text(stack, string_table_intern(&stack->texts, text), text);
}

static struct span text_of(const struct perf_stack *stack, uint32_t id)
{
    return stack->texts.strings.items[id];
}

void perf_stack_clear(struct perf_stack *stack)
{
    if (!stack->known.count)
        intern_text(stack, SPAN(""));
    stack->steps.count = 0;
    stack->inlined_count = 0;
}

/* perf prints no module for an inlined function. It is that of the next frame at its address. */
static void add_with_address(struct perf_stack *stack, struct span address_text, uint32_t text)
{
    uint64_t address = 0;
    parse_hex(span_trim_start(address_text), &address);
    if (address != stack->inlined_address)
        stack->inlined_count = 0;
    stack->inlined_address = address;
    struct perf_text *known = &stack->known.items[text];
    struct perf_step step = {.text = text};
    if (known->has_module) {
        perf_extent_widen(&known->extent, (struct perf_extent){address, address});
        for (; stack->inlined_count; stack->inlined_count--) {
            struct perf_step *inlined =
                &stack->steps.items[stack->steps.count - stack->inlined_count];
            *inlined = (struct perf_step){inlined->text, inlined->source, .host = text};
        }
    } else {
        stack->inlined_count++;
        if (stack->notes_addresses && address >> PERF_ADDRESS_SHIFT <= UINT32_MAX)
            step.address = (uint32_t)(address >> PERF_ADDRESS_SHIFT);
    }
    array_push(&stack->steps, step);
}

void perf_stack_add(struct perf_stack *stack, const struct perf_frame_line *frames, size_t count)
{
    struct span texts[STRING_BATCH];
    uint32_t ids[STRING_BATCH];
    texts[0] = frames[0].text;
    for (size_t i = 1; i < count; i++)
        texts[i] = frames[i].text;
    string_table_intern_batch(&stack->texts, texts, count, ids);
    for (size_t i = 0; i < count; i++) {
        uint32_t text = note_text(stack, ids[i], texts[i]);
        if (stack->notes_addresses || stack->inlined_count || !stack->known.items[text].has_module)
            add_with_address(stack, frames[i].address, text);
        else
            array_push(&stack->steps, (struct perf_step){.text = text});
    }
}

void perf_stack_add_source(struct perf_stack *stack, struct span line)
{
    array_last(&stack->steps).source = intern_text(stack, line);
}

static struct span lasting_module(struct span module)
{
    return span_equal(module, SPAN(UNKNOWN)) ? SPAN("") : stable_module_name(module);
}

static struct span name_of(struct span symbol, struct span module, struct buffer *scratch)
{
    if (symbol.size && !span_equal(symbol, SPAN(UNKNOWN)))
        return demangle(symbol, scratch);
    return module.size ? name_after_module(module, scratch) : SPAN(UNKNOWN);
}

static frame_id intern_frame(struct perf_stack *stack, struct perf_step step)
{
    struct perf_symbol symbol = perf_parse_symbol(text_of(stack, step.text));
    if (step.host)
        symbol.module = perf_parse_symbol(text_of(stack, step.host)).module;
    struct perf_source source;
    perf_parse_source(text_of(stack, step.source), &source);

    struct function_spec function = {.file = source.file,
                                     .module = lasting_module(symbol.module),
                                     .discriminator = step.address};
    function.name = name_of(symbol.name, function.module, &stack->name);
    struct site_spec site = {source.line, .offset = symbol.offset, .has_offset = symbol.has_offset};
    return builder_site(stack->builder, builder_function(stack->builder, &function), &site);
}

static frame_id frame_of(struct perf_stack *stack, struct perf_step step)
{
    if (!step.source && !step.host && !step.address) {
        frame_id *frame = &stack->known.items[step.text].frame;
        if (*frame == NO_FRAME)
            *frame = intern_frame(stack, step);
        return *frame;
    }
    uint32_t id = string_table_intern(&stack->detailed_steps,
                                      (struct span){(const char *)&step, sizeof step});
    if (id == stack->detailed_frames.count)
        array_push(&stack->detailed_frames, intern_frame(stack, step));
    return stack->detailed_frames.items[id];
}

node_id perf_stack_walk(struct perf_stack *stack)
{
    node_id node = ROOT_NODE;
    for (size_t i = stack->steps.count; i--;)
        node = builder_child(stack->builder, node, frame_of(stack, stack->steps.items[i]));
    return node;
}

void perf_stack_report_extents(const struct perf_stack *stack, struct perf_extents *extents)
{
    for (uint32_t text = 0; stack->notes_addresses && text < stack->known.count; text++)
        if (stack->known.items[text].has_module)
            perf_extents_add(extents,
                             lasting_module(perf_parse_symbol(text_of(stack, text)).module),
                             stack->known.items[text].extent);
}

void perf_stack_free(struct perf_stack *stack)
{
    array_free(&stack->steps);
    string_table_free(&stack->texts);
    array_free(&stack->known);
    string_table_free(&stack->detailed_steps);
    array_free(&stack->detailed_frames);
    buffer_free(&stack->name);
}
