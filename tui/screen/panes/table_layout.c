#include "tui/screen/panes/table_layout.h"

enum {
    WIDE_SCREEN = 120,
    WIDE_BAR = 14,
    LEAST_NAME_WIDTH = 14,
    LEAST_PLACE_WIDTH = 14,
    WIDEST_ALIGNED_NAME = 84,
};

struct table_layout table_lay_out(const struct view *view)
{
    int columns = canvas_columns();
    struct table_layout layout = {fields_for(view, true), .gap = columns >= WIDE_SCREEN ? 2 : 1};
    for (size_t i = 0; i < layout.fields.count && columns >= WIDE_SCREEN; i++)
        if (layout.fields.items[i].kind == FIELD_BAR)
            layout.fields.items[i].width = WIDE_BAR;
    /* A size can fill its field, and would touch the mark of a hot row. */
    layout.fields.items[0].width += view_metric(view)->unit == UNIT_BYTES;
    fields_fit(&layout.fields, (size_t)MAX(columns / 2 - MARK_WIDTH - 1, 0), (size_t)layout.gap);
    int fields = (int)fields_width(&layout.fields, (size_t)layout.gap);
    layout.name_column = fields ? MARK_WIDTH + fields + (layout.gap == 1) : 0;
    int room = columns - layout.name_column;
    layout.place_column =
        layout.name_column + MIN(room - MAX(room / 4, LEAST_PLACE_WIDTH), WIDEST_ALIGNED_NAME);
    layout.most_indent = MAX(room - ARROW_WIDTH - LEAST_NAME_WIDTH, 0);
    return layout;
}

void table_shift(struct tree *tree, const struct table_layout *layout)
{
    uint32_t depth = tree_selected(tree)->depth, most = (uint32_t)layout->most_indent * 2 / 3;
    if (depth > tree->first_level + most || depth <= tree->first_level)
        tree->first_level = depth - MIN(depth, most * 2 / 3);
}

int table_indent(const struct tree *tree, const struct table_layout *layout, const struct row *row)
{
    return (int)MIN(row->depth - MIN(row->depth, tree->first_level), (uint32_t)layout->most_indent);
}

enum sort_key table_sort_at(const struct tree *tree, int column)
{
    struct table_layout layout = table_lay_out(tree->view);
    int end = MARK_WIDTH;
    for (size_t i = 0; i < layout.fields.count; i++) {
        end += (int)layout.fields.items[i].width + layout.gap;
        if (column < end)
            return layout.fields.items[i].sort;
    }
    return SORT_NAME;
}

bool table_has_arrow_at(const struct tree *tree, const struct row *row, int column)
{
    struct table_layout layout = table_lay_out(tree->view);
    int arrow = layout.name_column + table_indent(tree, &layout, row);
    return !tree->view->method->is_list && abs(column - arrow) <= 1;
}
