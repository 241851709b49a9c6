/* The flame chart of a track: its stacks in order of time. A column shows the stack that took most
 * of it, judged by a few probes, so the work does not depend on the number of samples. */
#pragma once

#include "model/timeline/track.h"

#define NO_BOX UINT32_MAX

/* A sample of a box, and the node on its stack that the box stands for. */
struct chart_edge {
    size_t position;
    node_id call;
};

/* One call, or several calls of a function that are too short to be drawn apart. */
struct chart_box {
    function_id function; /* NO_FUNCTION for samples without a stack */
    uint32_t parent, level;
    int start, end; /* columns */
    struct chart_edge first, last;
    int solid_width; /* the columns that it has nearly to itself; it only leads in the others */
    bool is_off_cpu; /* throughout */
    bool is_several; /* it holds more than one call of a trace */
};

struct chart {
    struct axis axis;
    ARRAY(struct chart_box) boxes;
    uint32_t *deepest; /* by column: a box, or NO_BOX where the lane has no sample */
    uint32_t levels;
};

struct chart chart_new(const struct track *track, struct axis axis);
void chart_free(struct chart *chart);

/* The box at this place, else the deepest above it, else NULL. */
const struct chart_box *chart_box_at(const struct chart *chart, int column, uint32_t level);

/* The columns around this one in which chart_box_at() gives the same for this level. */
struct column_range {
    int start, end;
};

struct column_range chart_run_at(const struct chart *chart, int column, uint32_t level);

static inline bool chart_box_is_solid(const struct chart_box *box)
{
    /* A call starts and ends in the middle of a column. */
    return box->solid_width + 2 >= box->end - box->start;
}

struct extent {
    struct interval time; /* from the start of the first call to the end of the last */
    int64_t own, others;  /* the time in it of the stacks with the function, and without */
};

/* It is exact, and reaches beyond the axis. */
struct extent chart_box_extent(const struct chart_box *box, const struct track *track);

/* The time without samples around an empty column. */
struct interval chart_gap_extent(const struct chart *chart, int column, const struct track *track);

/* Where time went in one piece: boxes in order of the solid width that no callee has. Single calls
 * come before series of short ones. NULL past the last. */
const struct chart_box *chart_longest(const struct chart *chart, size_t rank);
