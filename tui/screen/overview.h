/* The whole run, as the strip and the timeline view draw it. It does not depend on the range, so
 * scenes that differ only in that share one, with all that it has worked out so far. */
#pragma once

#include "config/settings.h"
#include "model/timeline/activity.h"
#include "model/timeline/chart.h"

struct scene;

/* The selection in the timeline view. */
struct time_cursor {
    uint32_t lane, level;
    int64_t time;
    uint32_t first_lane, first_level; /* in sight */
    size_t next_longest;              /* the rank of the box that the hot path goes to */
    bool is_adrift;                   /* the selected function has no box to be on */
};

/* The functions whose times are lit: a search's matches, else one, else none. */
struct highlight {
    const char *search;
    function_id function;
};

struct overview {
    struct profile *selected;
    struct timeline *timeline;
    metric_id metric;
    struct time_cursor cursor;
    struct highlight highlight;
    unsigned references;

    /* The rest is filled in by the functions below, when it is first asked for. */
    bool *marks;
    struct blocks blocks;
    struct lanes lanes;
    struct activity strip, bars;
    struct track track;
    uint32_t track_lane;
    struct chart chart;
    const struct chart_box *measured;
    struct extent extent; /* of that box */
};

/* The selection of a scene's overview, if it is the one that these settings ask for; else NULL. */
struct profile *overview_selection_for(const struct scene *scene, const struct settings *settings);

/* Gives the scene an overview, unless it has no times or no use for one. `from` may be NULL. */
bool overview_attach(struct scene *scene, const struct scene *from, metric_id metric,
                     const struct progress *progress, struct error *error);
void overview_release(struct overview *overview);

/* Lights what the scene has selected or found. Returns whether that has changed. */
bool overview_highlight(const struct scene *scene);

const struct lanes *overview_lanes(struct overview *overview);
const struct activity *overview_strip(struct overview *overview, int columns);

/* Of so many lanes from the first in sight. */
const struct activity *overview_bars(struct overview *overview, struct axis axis, uint32_t rows);

/* Of the cursor's lane. */
const struct chart *overview_chart(struct overview *overview, struct axis axis);

/* Of a box of that chart. */
struct extent overview_extent(struct overview *overview, const struct chart_box *box);
