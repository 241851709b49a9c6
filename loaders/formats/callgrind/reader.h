/* The state of reading a callgrind file. */
#pragma once

#include "loaders/formats/callgrind/cost_queue.h"
#include "loaders/formats/callgrind/names.h"
#include "loaders/formats/callgrind/xdebug.h"
#include "loaders/loader.h"

/* A column of costs. */
struct event {
    metric_id metric;
    int64_t factor; /* to the metric's unit */
    uint64_t sum;   /* of the self costs of this part, wrapping as Valgrind's own does */
};

struct reader {
    struct load *load;
    struct span line;
    struct call_graph graph;
    struct names names;

    /* From the header. */
    ARRAY(struct event) events;
    size_t position_count, line_column; /* the second is SIZE_MAX if no position is a line */
    struct span closing_key; /* of the line with which the writer is known to end a part, if any */
    bool is_closed;          /* no cost has followed that line */
    bool is_xdebug;          /* which has calls after that line too, and no sum on it */

    /* From the body. */
    struct place place;
    string_id inlined_file;
    struct named_vertex vertex; /* of `place`; NO_KEY until it is needed */
    frame_id site;       /* that vertex's function in `inlined_file`; NO_FRAME until it is needed */
    int64_t line_number; /* of the last cost line, which the next may be relative to */
    struct place target;
    bool has_target[NAME_KIND_COUNT];
    struct cost_line *call; /* that the next cost line is of, or NULL */
    metric_id calls_metric;
    struct xdebug_calls single_calls;
    struct cost_queue *costs;
};

/* Each reads one kind of line: "key: value", "key=value", and positions with costs. */
bool callgrind_read_header(struct reader *reader, struct span key, struct span value);
bool callgrind_read_specification(struct reader *reader, struct span key, struct span value);
bool callgrind_read_costs(struct reader *reader);

/* Decimal or "0x" hexadecimal, with or without a minus. */
bool callgrind_parse_number(struct span text, int64_t *value);

/* Fails with "expected WHAT, found 'FOUND'", where `found` is part of the line. */
bool callgrind_expected(struct reader *reader, const char *what, struct span found);

/* Cachegrind names no creator, but starts by describing the caches. */
static inline bool is_cachegrind_header(struct span line)
{
    return span_starts_with(line, SPAN("desc: I1 cache:"));
}
