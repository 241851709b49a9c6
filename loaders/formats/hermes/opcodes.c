/* The opcode tables. The second holds the rows of the first in another order, and is not read. */
#include <ctype.h>

#include "loaders/formats/hermes/dump.h"
#include "model/base/number.h"

enum { NAME_COLUMN_WIDTH = 25 };

struct opcode_row {
    struct span name, cycles, frequency;
};

/* A name that fills its column runs into its time. None that long ends in a digit. */
static bool parse_row(struct span line, struct opcode_row *row)
{
    row->name = span_take_word(&line);
    row->frequency = span_take_last_word(&line);
    row->cycles = span_trim(line);
    if (!row->cycles.size) {
        const char *end = span_end(row->name);
        while (row->name.size > NAME_COLUMN_WIDTH && is_digit(span_end(row->name)[-1]))
            row->name.size--;
        row->cycles = span_between(span_end(row->name), end);
    }
    return isupper((unsigned char)row->name.data[0]) && span_is_digits(row->cycles) &&
           span_is_digits(row->frequency);
}

bool dump_read_opcodes(struct dump_lines *lines)
{
    struct builder *builder = lines->load->builder;
    metric_id cycles = dump_metric(lines, "cycles");
    metric_id opcodes = dump_metric(lines, "opcodes");
    while (dump_next_line(lines) && !dump_line_is_cut(lines) && !dump_headed_by(lines->line)) {
        struct opcode_row row;
        if (span_starts_with(lines->line, SPAN("==Opcode==")))
            continue;
        if (parse_row(lines->line, &row)) {
            frame_id frame = builder_function(builder, &(struct function_spec){.name = row.name});
            node_id node = builder_child(builder, ROOT_NODE, frame);
            if (span_starts_with(row.name, SPAN("Call")) ||
                span_starts_with(row.name, SPAN("Construct")))
                builder_detail(
                    builder, node,
                    &(struct detail_spec){SPAN("includes callees"), DETAIL_ANY, .is_caveat = true,
                                          .text = SPAN("these cycles include native callees, and "
                                                       "any JavaScript that they call")});
            if (!dump_add(lines, node, cycles, row.cycles) ||
                !dump_add(lines, node, opcodes, row.frequency))
                return false;
        } else if (lines->follows_empty_line ||
                   span_equal(lines->line, SPAN("Opcodes sorted by frequency:"))) {
            return true;
        } else {
            load_lose_line(lines->load);
        }
    }
    return lines->follows_empty_line || dump_cut_short(lines, "the opcode table");
}
