#include "loaders/formats/hermes/dump.h"

#include <ctype.h>

#include "model/base/number.h"

bool dump_next_line(struct dump_lines *lines)
{
    lines->follows_empty_line = false;
    while (input_line(lines->load->input, &lines->line)) {
        lines->line = span_trim(lines->line);
        if (lines->line.size)
            return true;
        lines->follows_empty_line = true;
    }
    lines->line = SPAN("");
    return false;
}

enum dump_kind dump_headed_by(struct span line)
{
    if (span_equal(line, SPAN(TIME_BLOCK_HEADING)) || span_equal(line, SPAN(OPCODE_BLOCK_HEADING)))
        return DUMP_FUNCTIONS;
    if (span_equal(line, SPAN(OPCODE_TABLE_HEADING)))
        return DUMP_OPCODES;
    /* It ends in a part of a symbol, where a collapsed stack would have its weight. */
    if (span_starts_with(line, SPAN(NATIVE_TABLE_HEADING)) &&
        isalpha((unsigned char)line.data[line.size - 1]))
        return DUMP_NATIVE;
    return NO_DUMP;
}

bool dump_cut_short(struct dump_lines *lines, const char *what)
{
    return load_incomplete(lines->load, at_line(lines->load->input->line_number, 0),
                           "%s is cut short here", what);
}

bool dump_add(struct dump_lines *lines, node_id node, metric_id metric, struct span digits)
{
    struct load *load = lines->load;
    int64_t value;
    if (!parse_i64(digits, &value))
        return error_at(&load->error, at_line(load->input->line_number, 0),
                        "the value '%.*s' overflows: it is past the limit of 2^63",
                        SPAN_ARG(digits));
    return builder_add(load->builder, node, metric, value) || load_fail_building(load);
}

metric_id dump_metric(struct dump_lines *lines, const char *name)
{
    return builder_metric(lines->load->builder, &(struct metric_spec){.name = span_of(name)});
}
