/* A pane that shows the rows of a view: as a table, a flame graph or a timeline. */
#pragma once

#include "model/view/flame.h"
#include "model/view/outline.h"
#include "tui/screen/panes/pane.h"
#include "tui/table/fields.h"

struct tree {
    struct pane pane;
    struct view *view;
    uint32_t first_level; /* deep trees are shifted: this level is at the left, or top, edge */
    const struct row *unchosen; /* the row that it opened on, until the user chooses one */
    bool cost_is_spread;        /* it found no hot spot to open on */
    struct flame flame;
    struct row *at_cursor; /* in the timeline view: the selected row, unless that has just moved */
};

/* Takes over the view. Nothing is selected yet. */
struct tree *tree_new(struct view *view);
void tree_free(struct tree *tree);

/* NULL if there are no rows. */
static inline struct row *tree_selected(const struct tree *tree)
{
    return tree->pane.selected;
}

/* Opens the way to the row, and selects it. */
void tree_select(struct tree *tree, struct row *row);

/* Shared by the table and the flame graph. */
bool tree_act(struct browser *browser, struct tree *tree, enum action action);
void tree_draw_emptiness(const struct browser *browser, const struct tree *tree);
enum role role_of_tone(enum tone tone);

extern const struct pane_kind table_pane, flame_pane, timeline_pane;
