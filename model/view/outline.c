#include "model/view/outline.h"

enum { ALWAYS_CHEAP_DEPTH = 64, MOST_MEMBERS_ON_A_PATH = 1 << 22 };

bool row_is_costly(const struct row *row)
{
    return row->source.members && row->depth >= ALWAYS_CHEAP_DEPTH &&
           (uint64_t)row->depth * row->source.index > MOST_MEMBERS_ON_A_PATH;
}

uint32_t outline_expand(struct view *view, struct row *row)
{
    if (row->children)
        return row->child_count;
    view_expand(view, row);
    for (uint32_t i = 0; row->opens_below && i < row->child_count; i++)
        row->children[i].open = row->children[i].opens_below = !row_is_costly(&row->children[i]);
    return row->child_count;
}

static struct row *after_subtree(struct row *row, const struct row *top)
{
    for (; row != top; row = row->parent)
        if (row_next_sibling(row))
            return row + 1;
    return NULL;
}

static struct row *last_below(struct view *view, struct row *row)
{
    while (row->open && outline_expand(view, row))
        row = &row->children[row->child_count - 1];
    return row;
}

struct row *outline_first(struct view *view)
{
    return outline_expand(view, &view->root) ? view->root.children : NULL;
}

struct row *outline_last(struct view *view)
{
    struct row *first = outline_first(view);
    return first ? last_below(view, first + view->root.child_count - 1) : NULL;
}

struct row *outline_next(struct view *view, struct row *row)
{
    return row->open && outline_expand(view, row) ? row->children : after_subtree(row, &view->root);
}

struct row *outline_previous(struct view *view, struct row *row)
{
    if (row_previous_sibling(row))
        return last_below(view, row - 1);
    return row->depth ? row->parent : NULL;
}

void outline_set_all(struct row *top, bool open)
{
    for (struct row *row = top; row;
         row = row->child_count ? row->children : after_subtree(row, top))
        row->open = row->opens_below = open;
}

void outline_reveal(struct row *row)
{
    for (row = row->parent; row; row = row->parent)
        row->open = true;
}

static struct row *child_holding(struct view *view, struct row *row, node_id node)
{
    for (uint32_t i = 0, count = outline_expand(view, row); i < count; i++) {
        struct row *child = &row->children[i];
        if ((child->kind == ROW_FUNCTION || child->kind == ROW_GROUP) &&
            child->source.index <= node && node < view->profile->stacks.ends[child->source.index])
            return child;
    }
    return NULL;
}

struct row *outline_find_node(struct view *view, node_id node)
{
    struct row *found = NULL;
    for (struct row *row = &view->root; (row = child_holding(view, row, node));) {
        found = row;
        if (row->source.index == node)
            break;
    }
    return found;
}

static bool is_match(const struct view *view, const struct row *row, const struct search *search)
{
    return row->kind != ROW_ROOT && search->functions[row_function(view, row)];
}

static bool enters(struct view *view, struct row *row, const struct search *search)
{
    /* In a call graph a match leads on to itself by every cycle: only one level can be known. */
    bool is_endless = view->profile->graph && view->method->has_subject;
    bool may_hold_one = row->kind == ROW_ROOT ||
                        (is_endless ? row->child_count || row->depth == 0
                                    : !row_is_costly(row) && view_leads_to(view, row, search));
    return may_hold_one && outline_expand(view, row);
}

/* These two go round a ring in which the root stands between the last row and the first. */
static struct row *step_forward(struct view *view, struct row *row, const struct search *search)
{
    if (enters(view, row, search))
        return row->children;
    row = after_subtree(row, &view->root);
    return row ? row : &view->root;
}

static struct row *step_back(struct view *view, struct row *row, const struct search *search)
{
    if (row->parent && !row_previous_sibling(row))
        return row->parent;
    for (row = row->parent ? row - 1 : row; enters(view, row, search);)
        row = &row->children[row->child_count - 1];
    return row;
}

struct row *outline_find_match(struct view *view, struct row *row, const struct search *search,
                               bool forward, const struct progress *progress)
{
    for (int rounds = 0; rounds < 2 && !progress_cancelled(progress);) {
        row = (forward ? step_forward : step_back)(view, row, search);
        if (is_match(view, row, search))
            return row;
        rounds += row == &view->root;
    }
    return NULL;
}

struct row *outline_first_match(struct view *view, const struct search *search,
                                const struct progress *progress)
{
    for (struct row *row = outline_first(view); row; row = row_next_sibling(row))
        if (is_match(view, row, search))
            return row;
    return outline_find_match(view, &view->root, search, true, progress);
}
