/* What the first lines of a text say about the options that perf was run with. */
#pragma once

#include "loaders/formats/perf/line.h"
#include "loaders/loader.h"

struct perf_layout {
    enum bid bid;
    bool has_id, has_time, has_event; /* as columns of a header */
    bool has_call_chains;
    bool tabs_start_frames; /* then a line that starts with a space is no frame */
    bool has_inlined_frames;
};

struct perf_layout perf_find_layout(struct head head);

/* Whether a header has the file's columns, which a title or a program's own output does not. */
bool perf_fits_layout(const struct perf_layout *layout, const struct perf_header *header);

/* Whether a line is the header of a sample, whatever surrounds it. */
bool perf_is_heading(struct span line);
