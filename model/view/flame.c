#include "model/view/flame.h"

#include <math.h>

#include "model/base/sorted.h"
#include "model/view/outline.h"

static double weight_of(const struct view *view, const struct row *row)
{
    return fabs((double)row->cost[SIDE_NEW].total) +
           fabs((double)row->cost[SIDE_OLD].total) * (double)view->options.scaling.factor;
}

/* Where a box would lie if cells could be split, so that rounding does not add up by level. */
struct extent {
    double start, width;
};

struct layout {
    struct view *view;
    struct flame flame;
    ARRAY(struct extent) extents; /* by box */
};

static void place_children(struct layout *layout, struct row *parent, struct extent room)
{
    uint32_t count = outline_expand(layout->view, parent);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += weight_of(layout->view, &parent->children[i]);
    /* Negative values can make the children weigh more than their parent. */
    double whole = fmax(sum, weight_of(layout->view, parent)), before = 0;
    for (uint32_t i = 0; i < count && whole > 0; i++) {
        double weight = weight_of(layout->view, &parent->children[i]);
        struct extent extent = {room.start + room.width * (before / whole),
                                room.width * (weight / whole)};
        before += weight;
        if (extent.width < 0.5)
            continue;
        long start = lround(extent.start);
        long end = MIN(lround(room.start + room.width * (before / whole)),
                       lround(room.start + room.width));
        if (end <= start)
            continue;
        array_push(&layout->flame.boxes, (struct flame_box){&parent->children[i], (uint32_t)start,
                                                            (uint32_t)(end - start)});
        array_push(&layout->extents, extent);
    }
}

struct flame flame_new(struct view *view, uint32_t width)
{
    struct layout layout = {view, {.width = width}};
    place_children(&layout, &view->root, (struct extent){0, width});
    for (size_t i = 0; i < layout.extents.count; i++)
        place_children(&layout, layout.flame.boxes.items[i].row, layout.extents.items[i]);
    array_free(&layout.extents);
    return layout.flame;
}

void flame_free(struct flame *flame)
{
    array_free(&flame->boxes);
    flame->width = 0;
}

static inline bool ends_before(const struct flame_box *box, uint32_t level, uint32_t cell)
{
    return box->row->depth < level || (box->row->depth == level && box->start + box->width <= cell);
}

const struct flame_box *flame_seek(const struct flame *flame, uint32_t level, uint32_t cell)
{
    const struct flame_box *boxes = flame->boxes.items;
    size_t before = PARTITION_POINT(i, flame->boxes.count, ends_before(&boxes[i], level, cell));
    return before < flame->boxes.count ? &boxes[before] : flame_end(flame);
}

const struct flame_box *flame_box_at(const struct flame *flame, uint32_t level, uint32_t cell)
{
    const struct flame_box *box = flame_seek(flame, level, cell);
    return box != flame_end(flame) && box->row->depth == level && box->start <= cell ? box : NULL;
}

const struct flame_box *flame_box_of(const struct flame *flame, const struct row *row)
{
    for (; row && row->kind != ROW_ROOT; row = row->parent)
        for (const struct flame_box *box = flame_seek(flame, row->depth, 0);
             box != flame_end(flame) && box->row->depth == row->depth; box++)
            if (box->row == row)
                return box;
    return NULL;
}

const struct flame_box *flame_widest_child(const struct flame *flame, const struct flame_box *box)
{
    const struct flame_box *widest = NULL;
    for (const struct flame_box *child = flame_seek(flame, box->row->depth + 1, box->start);
         child != flame_end(flame) && child->row->parent == box->row; child++)
        if (!widest || child->width > widest->width)
            widest = child;
    return widest;
}
