/* The kinds of line that `perf script` prints. Lines come without trailing blanks. */
#pragma once

#include "model/base/number.h"

/* COMM  TID or PID/TID  [CPU]  TIME:  PERIOD  EVENT:  REST, of which -F may leave out most. */
struct perf_header {
    struct span comm, ids, cpu, time, period, event, rest;
    struct span frame; /* without call chains, the end of REST is the only frame */
    bool has_id, has_time;
};

/* ADDRESS  SYMBOL+0xOFFSET  (MODULE) */
struct perf_frame_line {
    struct span address, text;
};

struct perf_symbol {
    struct span name, module;
    uint64_t offset;
    bool has_offset;
};

/* "  FILE:LINE", which -F +srcline adds below a frame. Either part may be unknown. */
struct perf_source {
    struct span file;
    uint32_t line;
};

bool perf_parse_header(struct span line, struct perf_header *header);
bool perf_parse_frame(struct span line, struct perf_frame_line *frame);
bool perf_parse_source(struct span line, struct perf_source *source);
struct perf_symbol perf_parse_symbol(struct span text);

/* Whether it is no sample, but a record that an option such as --show-task-events adds. */
static inline bool perf_is_side_band(const struct perf_header *header)
{
    return span_starts_with(header->rest, SPAN("PERF_RECORD_"));
}

/* Whether the line ends in a whole "(MODULE)", which shows that it was not cut short. */
bool perf_ends_in_module(struct span line);

/* Whether text from perf, on either of its outputs, says that it lost records. */
bool perf_reports_loss(struct span text);

/* Splits a frame that is laid out as perf does it, a tab and an address in 16 columns. That is
 * nearly every line of a file, and no other kind of line looks so. */
static inline bool perf_split_usual_frame(struct span line, struct perf_frame_line *frame)
{
    enum { TEXT_START = 18 };
    if (line.size <= TEXT_START || line.data[0] != '\t' || line.data[TEXT_START - 1] != ' ' ||
        line.data[TEXT_START - 2] == ' ' || line.data[TEXT_START] == ' ')
        return false;
    uint8_t word_ends = 0;
    for (size_t i = 0; i < TEXT_START - 2; i++)
        word_ends |= (uint8_t)((line.data[i] > ' ') & (line.data[i + 1] <= ' '));
    if (word_ends)
        return false;
    frame->address = (struct span){line.data + 1, TEXT_START - 2};
    frame->text = span_skip(line, TEXT_START);
    return true;
}
