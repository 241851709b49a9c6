#include "tui/screen/place.h"

#include "model/view/carry.h"
#include "model/view/hot_path.h"
#include "model/view/hot_spots.h"

/* The row of a node of the filtered tree, or NULL if the zoom leaves it out. */
static struct row *row_of(const struct scene *scene, node_id node)
{
    struct view *view = scene->trees[TREE_MAIN]->view;
    if (node < scene->zoomed || node >= scene->filtered->stacks.ends[scene->zoomed])
        return NULL;
    return outline_find_node(view, node - (scene->zoomed ? scene->zoomed - 1 : 0));
}

static struct row *reopen(const struct tree *old, struct tree *new, struct row_pair tops)
{
    new->pane.line = old->pane.line;
    new->first_level = old->first_level;
    if (!tops.old || !tops.new)
        tops = (struct row_pair){&old->view->root, &new->view->root};
    return carry_open_rows(old->view, new->view, tops, tree_selected(old));
}

/* After a zoom in or out, the two trees have only the inner one in common. */
static struct row_pair common_tops(const struct scene *from, const struct scene *scene)
{
    if (from->zoomed == scene->zoomed || from->filtered != scene->filtered ||
        !view_is_top_down(scene->trees[TREE_MAIN]->view))
        return (struct row_pair){0};
    node_id inner = MAX(from->zoomed, scene->zoomed);
    return (struct row_pair){row_of(from, inner), row_of(scene, inner)};
}

/* The row that best stands for the selection of `source`, given the one at its old place. */
static struct row *follow(const struct scene *from, const struct tree *source,
                          const struct scene *scene, struct row *kept)
{
    struct view *view = scene->trees[TREE_MAIN]->view;
    const struct row *selected = tree_selected(source);
    if (!selected)
        return kept;
    if (!view_is_top_down(source->view) || !view_is_top_down(view)) {
        bool is_same = kept && source->view->profile->symbols == view->profile->symbols &&
                       row_function(view, kept) == row_function(source->view, selected);
        struct row *found = is_same ? NULL : carry_selection(source->view, selected, view);
        return found ? found : kept;
    }
    node_id node = scene_node_of(from, selected->kind == ROW_HIDDEN ? selected->parent : selected);
    if (node == NO_NODE)
        return kept;
    return row_of(scene, carry_node(from->filtered, node, scene->filtered, view->options.metric));
}

/* When the selected function is gone from a list, the one that takes its place is selected. */
static struct row *at_same_rank(const struct tree *old, struct tree *new)
{
    const struct row *row = tree_selected(old);
    struct row *first = outline_first(new->view);
    if (!row || !first)
        return NULL;
    while (row->depth)
        row = row->parent;
    return first + MIN((size_t)(row - old->view->root.children), new->view->root.child_count - 1);
}

static struct row *place_in_view(const struct scene_request *request, struct scene *scene)
{
    const struct scene *from = request->from;
    const struct tree *old = from->trees[TREE_MAIN];
    struct tree *tree = scene->trees[TREE_MAIN];
    if (old->view->options.kind != tree->view->options.kind) {
        tree->pane.line = PANE_MIDDLE;
        struct row *kept =
            request->earlier ? reopen(request->earlier, tree, (struct row_pair){0}) : NULL;
        const struct tree *source = from->trees[from->focus];
        return kept && source->unchosen == tree_selected(source)
                   ? kept
                   : follow(from, source, scene, kept);
    }
    struct row *kept = reopen(old, tree, common_tops(from, scene));
    if (request->follows)
        return follow(from, from->trees[from->focus], scene, kept);
    if (!kept || from->zoomed != scene->zoomed)
        kept = follow(from, old, scene, kept);
    return kept || view_is_top_down(tree->view) ? kept : at_same_rank(old, tree);
}

static struct row *place_in_neighbours(const struct scene_request *request, struct scene *scene,
                                       enum tree_id id)
{
    const struct scene *from = request->from;
    struct tree *tree = scene->trees[id];
    struct row *subject = outline_first(tree->view), *kept = NULL;
    if (!subject)
        return NULL;
    subject->open = true;
    if (from && from->spec.subject == request->spec.subject)
        kept = reopen(from->trees[id], tree, (struct row_pair){0});
    if (kept)
        return kept;
    return outline_expand(tree->view, subject) ? subject->children : subject;
}

enum { LINES_AROUND_TABLE = 7 };

static struct row *first_place(struct tree *tree)
{
    struct view *view = tree->view;
    struct row *row = NULL;
    if (view_is_top_down(view) && profile_is_diff(view->profile))
        row = worst_regression(view);
    tree->pane.line = PANE_MIDDLE;
    if (view_is_top_down(view) && (profile_is_diff(view->profile) || view_metric(view)->per_node)) {
        row = row ? row : hot_path_end(view, &view->root);
    } else if (view_is_top_down(view)) {
        struct opening opening = open_hot_spots(view, MAX(canvas_lines() - LINES_AROUND_TABLE, 1));
        row = opening.row;
        tree->pane.line = opening.line;
        tree->cost_is_spread = opening.is_spread;
    }
    if (row)
        row->open = true;
    return row && row != &view->root ? row : outline_first(view);
}

void keep_place(const struct scene_request *request, struct scene *scene, enum tree_id id)
{
    const struct scene *from = request->from;
    struct tree *tree = scene->trees[id];
    const struct tree *old = from ? from->trees[from->focus] : NULL;
    bool is_unchosen = !old || (old->unchosen && old->unchosen == tree_selected(old));
    /* A selection that the user never moved does not follow them into other rows. */
    bool starts_anew = !from ||
                       from->spec.settings.files.items != scene->spec.settings.files.items ||
                       from->shown->granularity != scene->shown->granularity ||
                       (old && is_unchosen && old->view->options.kind != tree->view->options.kind &&
                        !tree->view->method->splits_samples && !request->earlier);
    struct row *row = id != TREE_MAIN ? place_in_neighbours(request, scene, id)
                      : starts_anew   ? NULL
                                      : place_in_view(request, scene);
    tree->pane.selected = row = row ? row : first_place(tree);
    tree->unchosen = id == TREE_MAIN && (is_unchosen || starts_anew) ? row : NULL;
    if (row)
        outline_reveal(row);
}

struct bookmark bookmark_of(const struct scene *scene)
{
    const struct tree *tree = scene->trees[TREE_MAIN];
    const struct row *row = tree_selected(tree);
    if (!row || row->kind != ROW_FUNCTION)
        return (struct bookmark){0};
    return (struct bookmark){view_is_top_down(tree->view) ? scene_node_of(scene, row) : ROOT_NODE,
                             row_function(tree->view, row)};
}

void bookmark_select(struct scene *scene, struct bookmark bookmark)
{
    struct tree *tree = scene->trees[TREE_MAIN];
    struct row *row = tree_selected(tree);
    if (bookmark.node && view_is_top_down(tree->view))
        row = row_of(scene, bookmark.node);
    else if (bookmark_of(scene).function != bookmark.function)
        row = row_of_function(tree->view, bookmark.function);
    if (row) {
        outline_reveal(row);
        tree->pane.selected = row;
    }
}
