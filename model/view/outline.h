/* A view as someone browses it: rows are open or closed, and only those that are reached are made.
 */
#pragma once

#include "model/base/progress.h"
#include "model/view/view.h"

/* Makes the row's children, which inherit an "open everything" that has not reached them yet. */
uint32_t outline_expand(struct view *view, struct row *row);

static inline bool outline_is_open(const struct view *view, const struct row *row)
{
    return row->open && view_has_children(view, row);
}

/* The rows that can be seen, in display order. NULL past either end, or if there are none. */
struct row *outline_first(struct view *view);
struct row *outline_last(struct view *view);
struct row *outline_next(struct view *view, struct row *row);
struct row *outline_previous(struct view *view, struct row *row);

/* Opens or closes the row and all below it, in a time that depends only on the rows made so far. */
void outline_set_all(struct row *top, bool open);

/* Opens all that is above the row. */
void outline_reveal(struct row *row);

/* The row of a node in top-down, else the deepest above it that is shown, else NULL. */
struct row *outline_find_node(struct view *view, node_id node);

/* The next or previous row that the search found, open or not, going round from `row` (which may
 * be the root). NULL if there is none, or if cancelled. */
struct row *outline_find_match(struct view *view, struct row *row, const struct search *search,
                               bool forward, const struct progress *progress);

/* The first top row that the search found, else the first at any depth. */
struct row *outline_first_match(struct view *view, const struct search *search,
                                const struct progress *progress);

/* Whether the rows above this one hold so much that opening it unasked could use up the memory:
 * each level of a deep recursion in bottom-up, callers or callees lists all the others. */
bool row_is_costly(const struct row *row);

static inline function_id row_function(const struct view *view, const struct row *row)
{
    return frame_function_id(view->profile->symbols, row->source.frame);
}

static inline struct row *row_previous_sibling(struct row *row)
{
    return row->parent && row != row->parent->children ? row - 1 : NULL;
}
