/* A top-down view laid out as a flame graph of whole cells, with the top rows first. */
#pragma once

#include "model/view/view.h"

struct flame_box {
    struct row *row;
    uint32_t start, width; /* in cells; the width is at least 1 */
};

/* All zeros is an empty graph. */
struct flame {
    ARRAY(struct flame_box) boxes; /* by level, then from left to right */
    uint32_t width;
};

/* A box is as wide as its total; in a diff, as its two totals together, so that what is gone can be
 * seen. What would be narrower than half a cell is left out. The boxes borrow the view's rows. */
struct flame flame_new(struct view *view, uint32_t width);
void flame_free(struct flame *flame);

/* The first box that lies on this level and ends after this cell, or else on a later level; or
 * the end of the array. */
const struct flame_box *flame_seek(const struct flame *flame, uint32_t level, uint32_t cell);

/* The box that covers the cell, or NULL. */
const struct flame_box *flame_box_at(const struct flame *flame, uint32_t level, uint32_t cell);

/* The box of the row or, if that is too narrow, of the nearest above it; or NULL. */
const struct flame_box *flame_box_of(const struct flame *flame, const struct row *row);

/* NULL if it has no box below it. */
const struct flame_box *flame_widest_child(const struct flame *flame, const struct flame_box *box);

static inline const struct flame_box *flame_end(const struct flame *flame)
{
    return flame->boxes.count ? flame->boxes.items + flame->boxes.count : NULL;
}
