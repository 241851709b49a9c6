#include "tui/screen/panes/tree.h"

#include "model/view/hot_path.h"
#include "tui/screen/browser.h"

struct tree *tree_new(struct view *view)
{
    struct tree *tree = xcalloc(1, sizeof *tree);
    tree->pane.kind = view->method->is_flame ? &flame_pane : &table_pane;
    tree->view = view;
    return tree;
}

void tree_free(struct tree *tree)
{
    if (!tree)
        return;
    flame_free(&tree->flame);
    view_free(tree->view);
    free(tree);
}

void tree_select(struct tree *tree, struct row *row)
{
    outline_reveal(row);
    if (tree->pane.kind == &table_pane)
        pane_select(&tree->pane, row);
    else
        tree->pane.selected = row;
}

static struct row *next_hot_path_end(struct view *view, struct row *selected)
{
    struct row *end = selected ? hot_path_end(view, selected) : NULL;
    if (end == selected)
        end = hot_path_end(view, &view->root);
    return end == &view->root ? NULL : end;
}

static bool follow_hot_path(struct tree *tree)
{
    struct view *view = tree->view;
    struct row *end = profile_is_diff(view->profile) ? worst_regression(view)
                                                     : next_hot_path_end(view, tree_selected(tree));
    if (end)
        tree_select(tree, end);
    return end != NULL;
}

bool tree_act(struct browser *browser, struct tree *tree, enum action action)
{
    if (action != ACTION_HOT_PATH)
        return false;
    if (!follow_hot_path(tree))
        browser_say(browser, ROLE_TEXT,
                    profile_is_diff(tree->view->profile) ? "nothing here has grown"
                                                         : "nothing here has any cost");
    return true;
}

void tree_draw_emptiness(const struct browser *browser, const struct tree *tree)
{
    struct pen pen = pen_at(tree->pane.height ? tree->pane.top + tree->pane.height / 3 : -1);
    struct buffer text = {0};
    if (profile_is_empty(browser->scene->selected) &&
        browser_settings(browser)->times[SIDE_NEW].is_set) {
        buffer_add_text(&text, "There are no samples in this range.");
    } else if (profile_is_empty(browser->scene->selected)) {
        buffer_add_text(&text, "The profile has no samples.");
    } else if (profile_is_empty(tree->view->profile) || tree->view->method->has_subject) {
        buffer_add_text(&text, "The filters leave nothing here: ");
        keymap_add_names(&text, browser->keymap, ACTION_UNDO, 1);
        buffer_add_text(&text, " undoes, ");
        keymap_add_names(&text, browser->keymap, ACTION_CLEAR_FILTERS, 1);
        buffer_add_text(&text, " clears them.");
    } else {
        buffer_add_text(&text, "Nothing has any cost in this metric.");
    }
    pen.column = MAX(pen.end - (int)text.size, 0) / 2;
    pen_write(&pen, ROLE_TEXT, buffer_span(&text));
    buffer_free(&text);
}

enum role role_of_tone(enum tone tone)
{
    static const enum role roles[] = {[TONE_PLAIN] = ROLE_TEXT,
                                      [TONE_WORSE] = ROLE_WORSE,
                                      [TONE_BETTER] = ROLE_BETTER,
                                      [TONE_NOISE] = ROLE_NOISE};
    return roles[tone];
}
