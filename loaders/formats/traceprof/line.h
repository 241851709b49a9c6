/* The lines of a traceprof report and of a Sapling span table. They come without trailing blanks.
 */
#pragma once

#include "model/symbols.h"

enum { UNTIMED = -1, NO_COUNT = -1 };

struct row_text {
    struct function_spec function;
    int64_t duration; /* milliseconds or samples, or UNTIMED */
    int64_t count;    /* or NO_COUNT */
    size_t duration_end, mark_column;
    bool has_siblings; /* its mark is a backslash */
    bool is_hot;
};

enum row_match {
    MATCH_NONE,
    MATCH_START, /* it starts as a row does, but the rest is missing */
    MATCH_TOO_LARGE,
    MATCH_ANNOTATION,
    MATCH_ROW,
};

struct table_header {
    size_t source_column;
    bool counts_samples;
};

enum row_match report_parse_row(struct span line, struct row_text *row);
bool report_parse_total(struct span line, int64_t *nanoseconds);

bool table_parse_header(struct span line, struct table_header *header);
bool table_parse_thread(struct span line, struct span *name);
enum row_match table_parse_row(struct span line, const struct table_header *header,
                               struct row_text *row);
bool table_parse_interval(struct span line, int64_t *nanoseconds);
