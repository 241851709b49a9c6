/* The flame graph, growing downwards as the tree does. Its list is a stack: up is the caller. */
#include "model/base/text.h"
#include "model/view/changes.h"
#include "model/view/values.h"
#include "tui/screen/browser.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/flame_colors.h"
#include "tui/table/fields.h"
#include "tui/table/labels.h"
#include "tui/table/shorten.h"

enum { MARGIN = 2, LEAST_NAMED_WIDTH = 4 };

static const struct flame *flame_of(struct tree *tree)
{
    if (tree->flame.width != (uint32_t)canvas_columns()) {
        flame_free(&tree->flame);
        tree->flame = flame_new(tree->view, (uint32_t)canvas_columns());
    }
    return &tree->flame;
}

static void *step(struct pane *pane, void *item, bool forward)
{
    struct tree *tree = (struct tree *)pane;
    const struct flame *flame = flame_of(tree);
    struct row *row = item;
    if (row && !forward)
        return row->depth ? row->parent : NULL;
    if (!row && forward)
        return flame->boxes.count ? flame->boxes.items[0].row : pane->selected;
    const struct flame_box *box = flame_box_of(flame, row ? row : pane->selected), *child;
    if (row)
        return box && box->row == row && (child = flame_widest_child(flame, box)) ? child->row
                                                                                  : NULL;
    while (box && (child = flame_widest_child(flame, box)))
        box = child;
    return box ? box->row : pane->selected;
}

static void scroll_to(struct tree *tree, uint32_t level)
{
    uint32_t height = (uint32_t)MAX(tree->pane.height, 1), margin = MIN(MARGIN, (height - 1) / 2);
    uint32_t levels = array_last(&tree->flame.boxes).row->depth + 1;
    uint32_t first = MIN(tree->first_level, level - MIN(level, margin));
    if (level + margin >= first + height)
        first = level + margin + 1 - height;
    tree->first_level = MIN(first, levels - MIN(levels, height));
}

/* Without colour, only a sign can say which way a box of a diff went. */
static const char *sign_of(const struct view *view, const struct row *row)
{
    if (!profile_is_diff(view->profile) || canvas_colors())
        return "";
    int64_t old = row->cost[SIDE_OLD].total, new = row->cost[SIDE_NEW].total;
    amount delta = view_delta(view, old, new);
    return delta == 0 ? "" : row_change(view, row, false).is_noise ? "~" : delta > 0 ? "+" : "-";
}

/* Fills the box after its first cell. */
static void add_label(struct buffer *label, const struct view *view, const struct flame_box *box)
{
    const char *sign = box->width > 1 ? sign_of(view, box->row) : "";
    buffer_add_text(label, sign);
    if (box->width >= LEAST_NAMED_WIDTH) {
        struct buffer name = {0};
        label_add_name(&name, view, box->row);
        shorten_name(label, buffer_span(&name), box->width - 1 - strlen(sign),
                     canvas_glyphs()->ellipsis);
        buffer_free(&name);
    }
    buffer_repeat(label, canvas_colors() ? ' ' : '_', box->width - text_width(buffer_span(label)));
}

static void draw_numbers(const struct tree *tree, bool is_too_narrow)
{
    const struct row *row = tree_selected(tree);
    struct pen pen = pane_title_pen(&tree->pane);
    struct fields fields = fields_for(tree->view, false);
    struct buffer text = {0};
    if (is_too_narrow)
        pen_say(&pen, ROLE_WARNING, " Too narrow to draw: zoom in ");
    for (const struct field *field = fields.items; field < fields.items + fields.count; field++) {
        text.size = 0;
        field_add_text(&text, field, tree->view, row, true);
        bool follows = field->kind == FIELD_SHARE || field->kind == FIELD_CHANGE;
        if (!text.size ||
            (field->of_self && field->kind == FIELD_VALUE && profile_is_diff(tree->view->profile)))
            continue;
        if (!follows) {
            pen_say(&pen, ROLE_TEXT, field == fields.items ? " " : "   ");
            pen_say(&pen, ROLE_TITLE, field->title);
        }
        pen_say(&pen, ROLE_TEXT, follows ? " (" : " ");
        pen_write(&pen, role_of_tone(field_tone(field, tree->view, row)), buffer_span(&text));
        pen_say(&pen, ROLE_TEXT, field->kind == FIELD_SHARE ? "%)" : follows ? ")" : "");
    }
    text.size = 0;
    if (tree->first_level)
        buffer_printf(&text, "   from level %u", tree->first_level);
    pen_write(&pen, ROLE_FAINT, buffer_span(&text));
    buffer_free(&text);
}

static void draw(const struct browser *browser, struct pane *pane)
{
    struct tree *tree = (struct tree *)pane;
    const struct flame *flame = flame_of(tree);
    const struct flame_box *cursor = flame_box_of(flame, pane->selected);
    if (cursor)
        scroll_to(tree, cursor->row->depth);
    if (pane->selected)
        draw_numbers(tree, !cursor || cursor->row != pane->selected);
    else
        tree_draw_emptiness(browser, tree);
    struct buffer label = {0};
    for (const struct flame_box *box = flame_seek(flame, tree->first_level, 0);
         box != flame_end(flame) && box->row->depth - tree->first_level < (uint32_t)pane->height;
         box++) {
        struct pen pen = pen_at(pane->top + (int)(box->row->depth - tree->first_level));
        pen.column = (int)box->start;
        pen.selected = box == cursor;
        label.size = 0;
        buffer_add_text(&label,
                        pen.selected ? canvas_glyphs()->pointer : canvas_glyphs()->box_edge);
        add_label(&label, tree->view, box);
        pen_paint(&pen, flame_style(tree->view, box->row), buffer_span(&label));
    }
    buffer_free(&label);
}

static void go_sideways(struct tree *tree, bool right, bool among_siblings)
{
    const struct flame *flame = flame_of(tree);
    const struct flame_box *box = flame_box_of(flame, tree_selected(tree));
    if (!box || box == (right ? flame_end(flame) - 1 : flame->boxes.items))
        return;
    struct row *next = box[right ? 1 : -1].row;
    if (among_siblings ? next->parent == box->row->parent : next->depth == box->row->depth)
        tree->pane.selected = next;
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    struct tree *tree = (struct tree *)pane;
    switch (action) {
    case ACTION_OPEN:
    case ACTION_CLOSE:
        go_sideways(tree, action == ACTION_OPEN, false);
        return true;
    case ACTION_NEXT_SIBLING:
    case ACTION_PREVIOUS_SIBLING:
        go_sideways(tree, action == ACTION_NEXT_SIBLING, true);
        return true;
    case ACTION_TOGGLE:
        zoom_in(browser);
        return true;
    default:
        return tree_act(browser, tree, action);
    }
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    struct tree *tree = (struct tree *)pane;
    const struct flame_box *box =
        line < 0
            ? NULL
            : flame_box_at(flame_of(tree), tree->first_level + (uint32_t)line, (uint32_t)column);
    if (!box)
        return;
    if (box->row != pane->selected)
        pane->selected = box->row;
    else if (box->row->depth == 0 && browser->scene->zoomed)
        zoom_out(browser);
    else
        zoom_in(browser);
}

const struct pane_kind flame_pane = {step, draw, act, click};
