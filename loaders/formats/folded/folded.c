/* Collapsed stacks: "main;load;parse 52", or with two weights, a diff. */
#include "loaders/formats/folded/stacks.h"
#include "loaders/formats/folded/unit.h"
#include "loaders/parts.h"
#include "loaders/registry.h"
#include "loaders/syntax/folded_line.h"
#include "loaders/syntax/folded_survey.h"
#include "model/base/limits.h"
#include "model/base/number.h"

/* What the parts of a file share. */
struct file {
    bool is_diff;
    struct titles titles;
    struct weight_unit unit;
    uint64_t start;          /* the offset of the first part, which has the titles */
    struct buffer *fragment; /* a last line with neither weight nor newline, which one part has */
};

struct reader {
    struct load *load;
    const struct file *file;
    struct stack_walker walker;
    metric_id metric;
    unsigned weight_count;
    label_set sides[SIDE_COUNT];
};

static bool add_weight(struct reader *reader, struct span line, node_id node, enum side side,
                       struct weight weight)
{
    struct load *load = reader->load;
    struct position position = input_position(load->input, line, weight.text.data);
    if (weight.form == WEIGHT_WITH_COMMA)
        return error_at(&load->error, position,
                        "the comma in the weight '%.*s' is ambiguous: write one number, "
                        "with a decimal point and no separator between thousands",
                        SPAN_ARG(weight.text));
    const struct weight_unit *unit = &reader->file->unit;
    if (weight.form == WEIGHT_FRACTION && unit->metric.unit != UNIT_NANOSECONDS &&
        !builder_allow_fractions(load->builder, reader->metric))
        return load_fail_building(load);
    bool scaled = builder_metrics(load->builder)->items[reader->metric].scale != 1;
    int64_t value;
    if (!parse_decimal(weight.text, unit->shift + (scaled ? METRIC_FRACTION_DIGITS : 0), &value) ||
        __builtin_mul_overflow(value, unit->factor, &value))
        return error_at(&load->error, position,
                        "the weight '%.*s' overflows: it is past the limit of 2^63%s",
                        SPAN_ARG(weight.text), scaled ? " millionths" : "");
    return builder_add_value(load->builder,
                             builder_sample(load->builder, node, reader->sides[side]),
                             reader->metric, value) ||
           load_fail_building(load);
}

static bool is_prose(struct span stack)
{
    return !span_find(stack, ';') && span_find(span_trim(stack), ' ');
}

static bool pass_over(const struct reader *reader, struct span line)
{
    struct load *load = reader->load;
    const struct loader *other = load->options->loader ? NULL : loader_headed_by(line);
    if (other)
        return error_at(&load->error, at_line(load->input->line_number, 0),
                        "a profile in the %s format starts here, after what looks like collapsed "
                        "stacks: choose "
                        "with --loader %s or --loader folded",
                        other->name, other->name);
    if (span_find(line, ';'))
        load_lose_line(load);
    else
        load_ignore_line(load, line);
    if (load->input->line_unended)
        buffer_add(reader->file->fragment, line);
    return true;
}

static bool read_line(struct reader *reader, struct span line)
{
    struct load *load = reader->load;
    struct span stack = line;
    struct weight weights[SIDE_COUNT] = {folded_take_weight(&stack)};
    if (weights[SIDE_NEW].form == WEIGHT_NONE ||
        (weights[SIDE_NEW].form == WEIGHT_WITH_COMMA && is_prose(stack)))
        return pass_over(reader, line);
    if (reader->weight_count == SIDE_COUNT &&
        (weights[SIDE_OLD] = folded_take_weight(&stack)).form == WEIGHT_NONE)
        return error_at(
            &load->error, input_position(load->input, line, weights[SIDE_NEW].text.data),
            "expected two weights, found one: choose with --loader folded or --loader folded-diff");

    node_id node = stack_walker_walk(&reader->walker, span_trim(stack));
    if (node == NO_NODE)
        return error_at(&load->error, at_line(load->input->line_number, 0),
                        "this stack is past the limit of %d frames", LIMIT_STACK_DEPTH);
    for (enum side side = 0; side < reader->weight_count; side++)
        if (!add_weight(reader, line, node, side, weights[side]))
            return false;
    return true;
}

static bool read_part(struct load *load, const void *context)
{
    const struct file *file = context;
    struct reader reader = {
        .load = load,
        .file = file,
        .walker = {.builder = load->builder},
        .metric = builder_metric(load->builder, &file->unit.metric),
        .weight_count = file->is_diff ? SIDE_COUNT : 1,
        .sides[SIDE_OLD] = file->is_diff ? builder_old_side(load->builder) : NO_LABELS,
    };
    size_t title_lines = input_offset(load->input) == file->start ? file->titles.lines.count : 0;
    bool read = true;
    size_t index = 0;
    for (struct span line; read && input_line(load->input, &line); index++) {
        if (index < title_lines && file->titles.lines.items[index])
            continue;
        line = span_trim_end(line);
        read = !folded_holds_data(line) || read_line(&reader, line);
    }
    stack_walker_free(&reader.walker);
    return read;
}

/* A stack that is cut within its first frame has no ';' to tell it from a remark. */
static bool starts_a_known_stack(const struct builder *builder, struct span fragment)
{
    const struct symbols *symbols = builder_symbols(builder);
    const struct stacks *stacks = builder_stacks(builder);
    for (node_id node = 1; fragment.size && node < stacks->count; node++) {
        if (stacks->nodes[node].parent != ROOT_NODE)
            continue;
        frame_id frame = stacks->nodes[node].frame;
        struct span name = frame_name(symbols, frame), rest = fragment;
        struct span site = symbols_string(symbols, symbols->sites.items[frame].spelling);
        if (span_take_prefix(&rest, name) ? span_starts_with(site, rest)
                                          : span_starts_with(name, rest))
            return true;
    }
    return false;
}

static void warn_of_titles(struct load *load, const struct titles *titles)
{
    size_t first = (size_t)((const bool *)memchr(titles->lines.items, true, titles->lines.count) -
                            titles->lines.items);
    if (titles->count == 1)
        load_warn(load, "skipped line %zu as a title; --loader folded counts it as a stack",
                  first + 1);
    else
        load_warn(load,
                  "skipped %zu lines (%zu to %zu) as log output; --loader folded counts them as "
                  "stacks",
                  titles->count, first + 1, titles->lines.count);
}

/* What follows the last title. */
static struct head below_titles(struct head head, const struct titles *titles)
{
    struct span line;
    for (size_t i = 0; i < titles->lines.count; i++)
        head_take_line(&head, &line);
    return head;
}

static bool load_weights(struct load *load, bool is_diff)
{
    struct buffer fragment = {0};
    struct file file = {is_diff, .start = input_offset(load->input), .fragment = &fragment};
    if (!weight_unit_parse(load->options->unit, &file.unit, &load->error))
        return false;
    if (!load->options->loader) {
        file.titles = folded_find_titles(load_head(load));
        file.is_diff = folded_has_two_weights(below_titles(load_head(load), &file.titles));
    }
    if (file.titles.count)
        warn_of_titles(load, &file.titles);
    bool read = load_in_parts(load, &(struct part_reader){.read = read_part, .context = &file});
    if (read && starts_a_known_stack(load->builder, buffer_span(&fragment)))
        load_incomplete(load, at_line(load->input->line_number, 0), "the last stack is cut short");
    buffer_free(&fragment);
    array_free(&file.titles.lines);
    if (!read)
        return false;
    if (file.is_diff)
        load_set_version(load, "two weights");
    if (!builder_is_empty(load->builder))
        return true;
    uint64_t first = load->lost.count ? load->lost.first : load->ignored.first;
    return error_at(&load->error, at_line(first, 0),
                    "expected a stack and a weight, as in 'main;parse 52', but found none");
}

static bool load_folded(struct load *load)
{
    return load_weights(load, false);
}

static bool load_folded_diff(struct load *load)
{
    return load_weights(load, true);
}

const struct loader loader_folded = {
    .name = "folded",
    .summary = "collapsed stacks, one 'a;b;c WEIGHT' per line",
    .bid = folded_bid,
    .takes_unit = true,
    .load = load_folded,
};

const struct loader loader_folded_diff = {
    .name = "folded-diff",
    .summary = "collapsed stacks with two weights, 'a;b;c OLD NEW'",
    .takes_unit = true,
    .load = load_folded_diff,
};
