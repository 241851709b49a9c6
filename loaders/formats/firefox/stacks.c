#include "loaders/formats/firefox/stacks.h"

#include <inttypes.h>

#include "model/base/number.h"

static const struct column *column_of(const struct firefox_stacks *stacks, enum column_id id)
{
    return &(stacks->own->columns[id].is_present ? stacks->own : stacks->shared)->columns[id];
}

static size_t row_count(const struct firefox_stacks *stacks, enum column_id id)
{
    return column_of(stacks, id)->cells.count;
}

static int64_t cell(const struct firefox_stacks *stacks, enum column_id id, int64_t row)
{
    return column_cell(column_of(stacks, id), row);
}

/* A line or a column; 0 if there is none. */
static uint32_t ordinal(const struct firefox_stacks *stacks, enum column_id id, int64_t row)
{
    int64_t number = cell(stacks, id, row);
    return number > 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

struct firefox_stacks firefox_stacks_new(struct load *load, const struct tables *own,
                                         const struct tables *shared, struct natives *natives)
{
    struct firefox_stacks stacks = {load, own, shared, natives};
    size_t count = row_count(&stacks, STACK_FRAME);
    stacks.nodes = xmalloc(count, sizeof *stacks.nodes);
    for (size_t i = 0; i < count; i++)
        stacks.nodes[i] = NO_NODE;
    stacks.samples = xcalloc(count + 1, sizeof *stacks.samples);
    stacks.frames = xcalloc(row_count(&stacks, FRAME_FUNCTION), sizeof *stacks.frames);
    return stacks;
}

void firefox_stacks_free(struct firefox_stacks *stacks)
{
    free(stacks->nodes);
    free(stacks->samples);
    free(stacks->frames);
}

static bool fail_at(struct load *load, const struct column *column, enum column_id id, int64_t row,
                    const char *expected)
{
    struct buffer found = {0};
    if (column_cell(column, row) == NULL_CELL)
        buffer_add_text(&found, "nothing");
    else
        buffer_add_i64(&found, column_cell(column, row));
    error_at(&load->error, column->position, "expected %s at %s[%" PRId64 "], found %s", expected,
             firefox_column_name(id), row, buffer_text(&found));
    buffer_free(&found);
    return false;
}

enum presence { OPTIONAL, REQUIRED };

/* Reads a cell that is an index among `count` rows. It is negative for none. */
static bool read_index(const struct firefox_stacks *stacks, enum column_id id, int64_t row,
                       size_t count, enum presence presence, int64_t *index)
{
    *index = cell(stacks, id, row);
    return (*index < 0 ? presence == OPTIONAL : (uint64_t)*index < count) ||
           fail_at(stacks->load, column_of(stacks, id), id, row, "a valid index");
}

static bool read_string(const struct firefox_stacks *stacks, enum column_id id, int64_t row,
                        enum presence presence, struct span *text)
{
    const struct tables *tables = stacks->own->strings.count ? stacks->own : stacks->shared;
    int64_t index;
    if (!read_index(stacks, id, row, tables->strings.count, presence, &index))
        return false;
    *text = index < 0 ? SPAN("") : tables->strings.items[index];
    return true;
}

static bool read_file(const struct firefox_stacks *stacks, int64_t function, struct span *file)
{
    int64_t source;
    return read_index(stacks, FUNCTION_SOURCE, function, row_count(stacks, SOURCE_FILE), OPTIONAL,
                      &source) &&
           (source < 0 ? read_string(stacks, FUNCTION_FILE, function, OPTIONAL, file)
                       : read_string(stacks, SOURCE_FILE, source, OPTIONAL, file));
}

/* The library is NULL if the frame has none. */
static bool read_library(const struct firefox_stacks *stacks, int64_t frame, int64_t function,
                         const struct library **library)
{
    const struct tables *tables = stacks->own->libraries.count ? stacks->own : stacks->shared;
    bool is_by_frame = column_of(stacks, FRAME_LIBRARY)->is_present;
    int64_t index;
    if (!read_index(stacks, is_by_frame ? FRAME_LIBRARY : RESOURCE_LIBRARY,
                    is_by_frame ? frame : cell(stacks, FUNCTION_RESOURCE, function),
                    tables->libraries.count, OPTIONAL, &index))
        return false;
    *library = index < 0 ? NULL : &tables->libraries.items[index];
    return true;
}

static bool is_hex_name(struct span name)
{
    return span_take_prefix(&name, SPAN("0x")) && parse_hex(name, &(uint64_t){0});
}

static bool use_frame(struct firefox_stacks *stacks, int64_t row)
{
    struct function_spec function = {0};
    const struct library *library;
    int64_t index, address = cell(stacks, FRAME_ADDRESS, row);
    if (!read_index(stacks, FRAME_FUNCTION, row, row_count(stacks, FUNCTION_NAME), REQUIRED,
                    &index) ||
        !read_string(stacks, FUNCTION_NAME, index, REQUIRED, &function.name) ||
        !read_file(stacks, index, &function.file) || !read_library(stacks, row, index, &library))
        return false;
    struct firefox_frame *frame = &stacks->frames[row];
    *frame = (struct firefox_frame){.is_used = true, .native = NO_KEY};
    bool has_address = library && address >= 0;
    if (has_address && is_hex_name(function.name)) {
        frame->native = natives_add(stacks->natives, library, (uint64_t)address);
        return true;
    }
    function.name = function.name.size ? function.name : SPAN("(anonymous)");
    function.module = library ? library->name : SPAN("");
    function.line = ordinal(stacks, FUNCTION_LINE, index);
    function.discriminator = ordinal(stacks, FUNCTION_COLUMN, index);
    struct site_spec site = {ordinal(stacks, FRAME_LINE, row), ordinal(stacks, FRAME_COLUMN, row),
                             .offset = has_address ? (uint64_t)address : 0,
                             .has_offset = has_address,
                             .is_inlined = cell(stacks, FRAME_INLINE_DEPTH, row) > 0};
    if (has_address)
        site.address = natives_address(stacks->natives, library, site.offset);
    struct builder *builder = stacks->load->builder;
    frame->frame = builder_site(builder, builder_function(builder, &function), &site);
    return true;
}

static enum column_id prefix_column(const struct firefox_stacks *stacks)
{
    return column_of(stacks, STACK_PREFIX_OFFSET)->is_present ? STACK_PREFIX_OFFSET : STACK_PREFIX;
}

/* Negative for a root. If the table is damaged, the result is not less than `stack`. */
static int64_t caller_of(const struct firefox_stacks *stacks, int64_t stack)
{
    enum column_id id = prefix_column(stacks);
    int64_t prefix = cell(stacks, id, stack);
    if ((size_t)stack >= row_count(stacks, id))
        return stack;
    if (id == STACK_PREFIX)
        return prefix;
    return prefix <= 0 ? -1 : prefix <= stack ? stack - prefix : stack;
}

/* Until it is built, a stack in use has the root for its node. */
static bool use_stack(struct firefox_stacks *stacks, int64_t stack)
{
    while (stack >= 0 && stacks->nodes[stack] == NO_NODE) {
        int64_t frame, caller = caller_of(stacks, stack);
        if (caller >= stack)
            return fail_at(stacks->load, column_of(stacks, prefix_column(stacks)),
                           prefix_column(stacks), stack, "a reference to an earlier stack");
        if (!read_index(stacks, STACK_FRAME, stack, row_count(stacks, FRAME_FUNCTION), REQUIRED,
                        &frame) ||
            (!stacks->frames[frame].is_used && !use_frame(stacks, frame)))
            return false;
        stacks->nodes[stack] = ROOT_NODE;
        stack = caller;
    }
    return true;
}

bool firefox_stacks_use(struct firefox_stacks *stacks, const struct tables *thread)
{
    const struct column *samples = &thread->columns[SAMPLE_STACK];
    int64_t count = (int64_t)row_count(stacks, STACK_FRAME);
    for (size_t i = 0; i < samples->cells.count; i++) {
        if (samples->cells.items[i] >= count)
            return fail_at(stacks->load, samples, SAMPLE_STACK, (int64_t)i, "a valid index");
        if (!use_stack(stacks, samples->cells.items[i]))
            return false;
        stacks->samples[MAX(samples->cells.items[i], -1) + 1] +=
            magnitude(firefox_weight(thread, i)) / WEIGHT_SCALE;
    }
    return true;
}

/* The count is for a warning, so the outer frames of a very deep stack can be left out. */
static void count_stacks(const struct firefox_stacks *stacks)
{
    enum { MOST_FRAMES = 512 };
    uint32_t natives[MOST_FRAMES];
    for (int64_t leaf = -1; leaf < (int64_t)row_count(stacks, STACK_FRAME); leaf++) {
        if (!stacks->samples[leaf + 1])
            continue;
        size_t depth = 0;
        for (int64_t at = leaf; at >= 0 && depth < MOST_FRAMES; at = caller_of(stacks, at))
            natives[depth++] = stacks->frames[cell(stacks, STACK_FRAME, at)].native;
        natives_count_stack(stacks->natives, natives, depth, stacks->samples[leaf + 1]);
    }
}

void firefox_stacks_build(struct firefox_stacks *stacks)
{
    int64_t count = (int64_t)row_count(stacks, STACK_FRAME);
    for (int64_t stack = 0; stack < count; stack++) {
        if (stacks->nodes[stack] == NO_NODE)
            continue;
        node_id caller = firefox_stack_node(stacks, caller_of(stacks, stack));
        const struct firefox_frame *frame = &stacks->frames[cell(stacks, STACK_FRAME, stack)];
        stacks->nodes[stack] = frame->native == NO_KEY
                                   ? builder_child(stacks->load->builder, caller, frame->frame)
                                   : natives_child(stacks->natives, caller, frame->native);
    }
    if (natives_may_lack_names(stacks->natives))
        count_stacks(stacks);
}
