/* What keys and clicks do in a table of rows. */
#include "tui/screen/browser.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/table_draw.h"

static void *step(struct pane *pane, void *row, bool forward)
{
    struct view *view = ((struct tree *)pane)->view;
    if (!row)
        return forward ? outline_first(view) : outline_last(view);
    return forward ? outline_next(view, row) : outline_previous(view, row);
}

static void open_or_enter(struct tree *tree, struct row *row)
{
    if (outline_is_open(tree->view, row))
        tree_select(tree, outline_next(tree->view, row));
    else
        row->open = view_has_children(tree->view, row);
}

static void close_or_leave(struct tree *tree, struct row *row)
{
    if (outline_is_open(tree->view, row))
        row->open = false;
    else if (row->depth)
        tree_select(tree, row->parent);
}

static void close_all(struct tree *tree, struct row *row)
{
    while (row->depth)
        row = row->parent;
    outline_set_all(&tree->view->root, false);
    tree->pane.selected = row;
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    struct tree *tree = (struct tree *)pane;
    struct row *row = tree_selected(tree), *sibling;
    switch (row ? action : ACTION_NONE) {
    case ACTION_OPEN:
        open_or_enter(tree, row);
        return true;
    case ACTION_CLOSE:
        close_or_leave(tree, row);
        return true;
    case ACTION_TOGGLE:
        if (row->kind == ROW_LABEL)
            keep_label(browser);
        else if (tree->view->method->is_list)
            show_callers(browser);
        else
            row->open = !row->open;
        return true;
    case ACTION_TOGGLE_SUBTREE:
        outline_set_all(row, !(row->open && row->opens_below));
        return true;
    case ACTION_OPEN_ALL:
        outline_set_all(&tree->view->root, true);
        return true;
    case ACTION_CLOSE_ALL:
        close_all(tree, row);
        return true;
    case ACTION_NEXT_SIBLING:
    case ACTION_PREVIOUS_SIBLING:
        sibling = action == ACTION_NEXT_SIBLING ? row_next_sibling(row) : row_previous_sibling(row);
        if (sibling)
            tree_select(tree, sibling);
        return true;
    default:
        return tree_act(browser, tree, action);
    }
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    struct tree *tree = (struct tree *)pane;
    if (line < 0) {
        sort_by(browser, table_sort_at(tree, column));
        return;
    }
    struct row *row = pane_item_at(pane, line);
    if (!row)
        return;
    bool toggles = row == pane->selected || table_has_arrow_at(tree, row, column);
    pane->selected = row;
    pane->line = line;
    if (toggles)
        act(browser, pane, ACTION_TOGGLE);
}

const struct pane_kind table_pane = {step, table_draw, act, click};
