/* The function profile: "[0]global;[1]main 52", in a block of cycles and a block of opcodes. */
#include <inttypes.h>

#include "loaders/formats/hermes/dump.h"
#include "model/base/limits.h"
#include "model/base/number.h"

#define PEAK_LABEL "Peak stack usage:"

struct step {
    size_t end; /* of the frame, in the text of the stack */
    node_id node;
};

struct reader {
    struct dump_lines *lines;
    struct buffer stack; /* the previous stack, which the next one mostly repeats */
    ARRAY(struct step) steps;
    uint64_t interruption; /* the first line that ended a block although more stacks followed */
};

/* Removes "[12]" from the start, and says whether it was there. */
static bool take_id(struct span *text, uint64_t *id)
{
    struct span rest = *text;
    if (!span_take_prefix(&rest, SPAN("[")))
        return false;
    struct span number = span_take_digits(&rest);
    if (!span_take_prefix(&rest, SPAN("]")) || !parse_u64(number, id))
        return false;
    *text = rest;
    return true;
}

static bool starts_with_id(struct span text)
{
    uint64_t id;
    return take_id(&text, &id);
}

/* A name may hold semicolons, so only one that an id follows ends a frame. */
static bool is_frame_end(struct span rest)
{
    return !rest.size || (rest.data[0] == ';' && starts_with_id(span_skip(rest, 1)));
}

static struct span take_name(struct span *rest)
{
    const char *start = rest->data;
    while (!is_frame_end(*rest))
        *rest = span_skip(*rest, 1);
    return span_trim_end(span_between(start, rest->data));
}

/* Keeps the steps that the stack shares with the one before, and returns the rest of it. */
static struct span keep_shared_steps(struct reader *reader, struct span stack)
{
    size_t shared = span_common_prefix(buffer_span(&reader->stack), stack);
    reader->stack.size = shared;
    buffer_add(&reader->stack, span_skip(stack, shared));
    for (; reader->steps.count; reader->steps.count--) {
        size_t end = array_last(&reader->steps).end;
        if (end <= shared && is_frame_end(span_skip(stack, end)))
            return span_skip(stack, end + 1);
    }
    return stack;
}

static bool read_stack(struct reader *reader, struct span stack, metric_id metric,
                       struct span value)
{
    struct load *load = reader->lines->load;
    struct span rest = keep_shared_steps(reader, stack);
    node_id node = reader->steps.count ? array_last(&reader->steps).node : ROOT_NODE;
    struct function_spec function = {0};
    for (; take_id(&rest, &function.discriminator); rest = span_skip(rest, 1)) {
        if (reader->steps.count == LIMIT_STACK_DEPTH)
            return error_at(&load->error, at_line(load->input->line_number, 0),
                            "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
        struct span name = take_name(&rest);
        function.name = name.size ? name : SPAN("(anonymous)");
        node = builder_child(load->builder, node, builder_function(load->builder, &function));
        array_push(&reader->steps, (struct step){stack.size - rest.size, node});
    }
    return dump_add(reader->lines, node, metric, value);
}

static bool split_data_line(struct span line, struct span *stack, struct span *value)
{
    *value = span_take_last_word(&line);
    *stack = span_trim_end(line);
    return span_is_digits(*value) && starts_with_id(*stack);
}

static bool take_peak(struct span line, int64_t *peak)
{
    return span_take_prefix(&line, SPAN(PEAK_LABEL)) && parse_i64(span_trim(line), peak);
}

static bool ends_block(struct span line)
{
    int64_t peak;
    return !line.size || dump_headed_by(line) || take_peak(line, &peak);
}

/* Passes over what a program that embeds Hermes printed after a block. */
static void skip_other_output(struct reader *reader)
{
    struct dump_lines *lines = reader->lines;
    uint64_t first = lines->load->input->line_number;
    if (starts_with_id(lines->line))
        load_lose_line(lines->load);
    for (struct span stack, value; !ends_block(lines->line); dump_next_line(lines))
        if (!reader->interruption && split_data_line(lines->line, &stack, &value))
            reader->interruption = first;
}

static bool is_cut_in_block(const struct dump_lines *lines)
{
    return lines->line.size && dump_line_is_cut(lines) &&
           (lines->line.data[0] == '[' ||
            span_starts_with(SPAN(OPCODE_BLOCK_HEADING), lines->line) ||
            span_starts_with(SPAN(PEAK_LABEL), lines->line));
}

/* Reads the block, if the current line is its heading, and counts its stacks. */
static bool read_block(struct reader *reader, struct span heading, const char *metric_name,
                       uint64_t *count)
{
    struct dump_lines *lines = reader->lines;
    if (!span_equal(lines->line, heading))
        return true;
    metric_id metric = dump_metric(lines, metric_name);
    struct span stack, value;
    for (; dump_next_line(lines) && !dump_line_is_cut(lines) &&
           split_data_line(lines->line, &stack, &value);
         ++*count)
        if (!read_stack(reader, stack, metric, value))
            return false;
    if (is_cut_in_block(lines) || (!*count && !lines->line.size))
        dump_cut_short(lines, "the function profile");
    skip_other_output(reader);
    return true;
}

static void finish(struct reader *reader, uint64_t cycle_stacks, uint64_t opcode_stacks)
{
    struct load *load = reader->lines->load;
    bool has_both = builder_metrics(load->builder)->count == 2;
    int64_t peak;
    bool has_peak = take_peak(reader->lines->line, &peak);
    if (has_peak)
        builder_detail(
            load->builder, ROOT_NODE,
            &(struct detail_spec){SPAN("peak stack (registers)"), DETAIL_MAX, .number = peak});
    if (reader->interruption && (has_both || has_peak))
        load_incomplete(load, at_line(reader->interruption, 0),
                        "this line interrupts the function profile, so later stacks were not read");
    if (has_both && cycle_stacks != opcode_stacks)
        load_incomplete(load, at_line(load->input->line_number, 0),
                        "%" PRIu64 " stacks have cycles but %" PRIu64
                        " have opcodes: the function profile is cut short or damaged",
                        cycle_stacks, opcode_stacks);
    if (!has_both)
        load_warn(
            load,
            "the function profile has only one of its two blocks, so the file may be cut short");
}

bool dump_read_functions(struct dump_lines *lines)
{
    struct reader reader = {.lines = lines};
    uint64_t cycle_stacks = 0, opcode_stacks = 0;
    bool read = read_block(&reader, SPAN(TIME_BLOCK_HEADING), "cycles", &cycle_stacks) &&
                read_block(&reader, SPAN(OPCODE_BLOCK_HEADING), "opcodes", &opcode_stacks);
    if (read)
        finish(&reader, cycle_stacks, opcode_stacks);
    /* The second block of a profile that failed must not pass for a profile of its own. */
    while (!read && dump_next_line(lines) &&
           (!dump_headed_by(lines->line) || span_equal(lines->line, SPAN(OPCODE_BLOCK_HEADING))))
        continue;
    buffer_free(&reader.stack);
    array_free(&reader.steps);
    return read;
}
