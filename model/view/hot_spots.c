#include "model/view/hot_spots.h"

#include "model/base/number.h"
#include "model/view/hot_path.h"
#include "model/view/outline.h"

enum { MOST_SPOTS = 5 };

/* One part in so many of the whole cost. */
enum { HOT_SHARE = 20, LEAST_SHARE_OF_ALL_SPOTS = 4 };

/* The nodes with the most self cost, from the hottest down. Returns how many there are, or 0 if
 * they have so little together that they would hide where the rest is. */
static size_t find_spots(const struct view *view, node_id spots[MOST_SPOTS])
{
    const int64_t *self = profile_self(view->profile, view->options.metric, SIDE_NEW);
    uint64_t whole = magnitude(view->root.cost[SIDE_NEW].total), least = MAX(whole / HOT_SHARE, 1);
    size_t count = 0;
    for (node_id node = 1; node < view->profile->stacks.count; node++) {
        if (magnitude(self[node]) < least)
            continue;
        size_t at = count;
        count += count < MOST_SPOTS;
        for (; at && magnitude(self[spots[at - 1]]) < magnitude(self[node]); at--)
            if (at < MOST_SPOTS)
                spots[at] = spots[at - 1];
        if (at < MOST_SPOTS)
            spots[at] = node;
    }
    uint64_t together = 0;
    for (size_t i = 0; i < count; i++)
        together += magnitude(self[spots[i]]);
    return together >= whole / LEAST_SHARE_OF_ALL_SPOTS ? count : 0;
}

/* How many lines below `from` the row is, which is negative above it; `limit` if further. */
static int distance(struct view *view, struct row *from, const struct row *row, int limit)
{
    struct row *below = from, *above = from;
    for (int lines = 0; lines < limit; lines++) {
        if (below == row || above == row)
            return below == row ? lines : -lines;
        below = below ? outline_next(view, below) : NULL;
        above = above ? outline_previous(view, above) : NULL;
    }
    return limit;
}

struct extent {
    int first, last;
};

static struct extent extent_of(struct view *view, struct row *const *rows, size_t count, int limit)
{
    struct extent extent = {0};
    for (size_t i = 1; i < count; i++) {
        int lines = distance(view, rows[0], rows[i], limit);
        extent = (struct extent){MIN(extent.first, lines), MAX(extent.last, lines)};
    }
    return extent;
}

/* Returns the highest row that it had to open, or NULL. */
static struct row *reveal(struct row *row)
{
    struct row *highest = NULL;
    for (struct row *above = row->parent; above->kind != ROW_ROOT; above = above->parent)
        highest = above->open ? highest : above;
    outline_reveal(row);
    return highest;
}

/* Down the path that holds most of its callers' cost. */
static struct row *heaviest_child(struct view *view, struct row *row)
{
    struct row *heaviest = NULL;
    for (uint32_t i = outline_expand(view, row); i--;)
        if (row->children[i].kind != ROW_HIDDEN &&
            (!heaviest || magnitude(row->children[i].cost[SIDE_NEW].total) >=
                              magnitude(heaviest->cost[SIDE_NEW].total)))
            heaviest = &row->children[i];
    return heaviest;
}

/* The deepest row that holds most of the cost of the heaviest top row. */
static struct row *where_cost_spreads(struct view *view)
{
    struct row *row = heaviest_child(view, &view->root);
    if (!row)
        return outline_first(view);
    uint64_t half = magnitude(row->cost[SIDE_NEW].total) / 2;
    for (struct row *child;
         (child = heaviest_child(view, row)) && magnitude(child->cost[SIDE_NEW].total) > half;)
        row = child;
    return row;
}

struct opening open_hot_spots(struct view *view, int page_lines)
{
    node_id spots[MOST_SPOTS];
    struct row *rows[MOST_SPOTS];
    size_t count = 0;
    for (size_t i = 0, found = find_spots(view, spots); i < found; i++) {
        rows[count] = outline_find_node(view, spots[i]);
        if (!rows[count])
            continue;
        struct row *opened = reveal(rows[count]);
        rows[0]->open = true;
        struct extent extent = extent_of(view, rows, count + 1, page_lines);
        if (!count || extent.last - extent.first < page_lines - 1)
            count++;
        else if (opened)
            outline_set_all(opened, false);
        if (rows[0] == hot_path_end(view, &view->root))
            break; /* one path tells the story */
    }
    if (!count)
        return (struct opening){where_cost_spreads(view), page_lines / 3, true};
    struct extent extent = extent_of(view, rows, count, page_lines);
    return (struct opening){rows[0], (page_lines - extent.last - extent.first) / 2};
}
