/* A processed profile of the Firefox Profiler, as it was read. Its tables refer to one another by
 * index and come in any order, so nothing is resolved until the end. */
#pragma once

#include "loaders/loader.h"

/* Times are read as nanoseconds, and weights and CPU deltas with as many decimal places. */
enum { FIREFOX_DIGITS = METRIC_FRACTION_DIGITS, FIREFOX_CPU_DIGITS = 3 };

enum { WEIGHT_SCALE = METRIC_FRACTION_SCALE };

#define NULL_CELL INT64_MIN

enum column_id {
    SAMPLE_STACK,
    SAMPLE_TIME,
    SAMPLE_TIME_DELTA,
    SAMPLE_WEIGHT,
    SAMPLE_CPU,
    STACK_FRAME,
    STACK_PREFIX,
    STACK_PREFIX_OFFSET,
    FRAME_FUNCTION,
    FRAME_ADDRESS,
    FRAME_LINE,
    FRAME_COLUMN,
    FRAME_INLINE_DEPTH,
    FRAME_LIBRARY,
    FUNCTION_NAME,
    FUNCTION_FILE,
    FUNCTION_SOURCE,
    FUNCTION_RESOURCE,
    FUNCTION_LINE,
    FUNCTION_COLUMN,
    RESOURCE_LIBRARY,
    SOURCE_FILE,
    COLUMN_COUNT
};

struct column {
    ARRAY(int64_t) cells;
    struct position position;
    bool is_present;
};

/* Each text ends in NUL, and may be empty. */
struct library {
    struct span name, path, debug_path, code_id, breakpad_id;
};

enum { BREAKPAD_DIGITS = 32 }; /* of the id itself, which an age follows */

/* Appends an id of a library in lower case, without hyphens. */
void library_id_add(struct buffer *out, struct span id);

/* The tables of one thread, or the shared ones. Later versions share more of them. */
struct tables {
    struct column columns[COLUMN_COUNT];
    ARRAY(struct span) strings;
    ARRAY(struct library) libraries;
};

struct firefox_thread {
    struct tables tables;
    struct span name, process, pid, tid, weight_type;
};

/* All zeros is empty. Of a file that is cut short, it holds the parts that were whole. */
struct firefox_document {
    struct span version, cpu_unit;
    int64_t interval; /* in nanoseconds; 0 if unknown */
    struct tables shared;
    ARRAY(struct firefox_thread) threads;
    struct arena texts;
    bool is_cut;
};

/* The caller frees the document, also after a failure. */
bool firefox_read(struct firefox_document *document, struct load *load);
void firefox_free(struct firefox_document *document);

/* The column's name in the file, as in "stackTable.frame". */
const char *firefox_column_name(enum column_id column);

/* Optional columns may be missing, or shorter than their table. */
static inline int64_t column_cell(const struct column *column, int64_t row)
{
    return (uint64_t)row < column->cells.count ? column->cells.items[row] : NULL_CELL;
}

/* The weight of a thread's sample, times WEIGHT_SCALE. */
static inline int64_t firefox_weight(const struct tables *thread, size_t row)
{
    int64_t weight = column_cell(&thread->columns[SAMPLE_WEIGHT], (int64_t)row);
    return weight == NULL_CELL ? WEIGHT_SCALE : weight;
}
