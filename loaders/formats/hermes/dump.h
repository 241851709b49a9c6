/* The text dumps that a Hermes VM built for profiling prints after the program's own output. */
#pragma once

#include "loaders/loader.h"

/* In rising order of preference. */
enum dump_kind { NO_DUMP, DUMP_NATIVE, DUMP_OPCODES, DUMP_FUNCTIONS, DUMP_KIND_COUNT };

#define TIME_BLOCK_HEADING "==Time Profile=="
#define OPCODE_BLOCK_HEADING "==Opcode Profile=="
#define OPCODE_TABLE_HEADING "Opcodes sorted by total time:"
#define NATIVE_TABLE_HEADING "Native call base offset "

/* A place in the input. A reader of a dump starts at its heading, and stops at the first line that
 * is not its own. */
struct dump_lines {
    struct load *load;
    struct span line; /* trimmed and not empty, unless the input has ended */
    bool follows_empty_line;
};

/* Moves to the next line that is not empty; false at the end. */
bool dump_next_line(struct dump_lines *lines);

/* The dump that a trimmed line is a heading of. */
enum dump_kind dump_headed_by(struct span line);

/* Hermes ends every line, so one without an end may have lost digits. */
static inline bool dump_line_is_cut(const struct dump_lines *lines)
{
    return lines->load->input->line_unended;
}

/* Marks the profile incomplete, as `what` ends at the current line. Returns true. */
bool dump_cut_short(struct dump_lines *lines, const char *what);

/* Adds the digits, a part of the current line, to a node. On failure fills in the load's error. */
bool dump_add(struct dump_lines *lines, node_id node, metric_id metric, struct span digits);

metric_id dump_metric(struct dump_lines *lines, const char *name);

/* On failure these fill in the load's error. */
bool dump_read_functions(struct dump_lines *lines);
bool dump_read_opcodes(struct dump_lines *lines);
bool dump_read_native_calls(struct dump_lines *lines);
