/* Rows become a tree: indents give the parents, and children are fitted into them. */
#pragma once

#include "loaders/formats/traceprof/line.h"
#include "model/builder/builder.h"

#define NO_ROW UINT32_MAX

struct read_row {
    frame_id frame;
    uint32_t parent; /* NO_ROW for a top row */
    label_set thread;
    node_id node;
    sample_id sample;
    uint32_t duration_end, mark_column;
    bool has_siblings, is_hot;
    int64_t duration, calls;
};

/* All zeros but for the builder is a start. */
struct rows {
    struct builder *builder;
    ARRAY(struct read_row) list;
    size_t linked; /* so many have their parents */
};

enum layout { LAYOUT_REPORT, LAYOUT_SPANS, LAYOUT_SAMPLES };

void rows_add(struct rows *rows, label_set thread, const struct row_text *text);

/* Ends one report or table, and gives its rows their parents. */
void rows_link(struct rows *rows, enum layout layout);

/* Moves all rows into the builder. A `unit`, in nanoseconds, of 0 is unknown and gives no time.
 * Returns false if a sum overflows. */
bool rows_flush(struct rows *rows, enum layout layout, int64_t unit);
