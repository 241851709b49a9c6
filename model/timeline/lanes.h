/* The threads, or other groups, of a timeline. */
#pragma once

#include "model/timeline/blocks.h"

#define NO_LANE UINT32_MAX

struct lane {
    node_id group; /* its innermost one, in the selected profile; the root if there are none */
    label_set set; /* one of those in it */
    double weight; /* how much it ran in the whole run */
};

struct lanes {
    ARRAY(struct lane) list; /* the busiest come first */
    uint32_t *of_set;        /* by label set; NO_LANE if nothing of it is left */
};

struct lanes lanes_new(const struct blocks *blocks);
void lanes_free(struct lanes *lanes);

/* Appends the names of its groups, or else of its thread or input. They are not safe to show. */
void lane_add_name(struct buffer *out, const struct timeline *timeline, const struct lane *lane);
