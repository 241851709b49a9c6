/* Where the parts of a table go at the present width. */
#pragma once

#include "tui/screen/panes/tree.h"
#include "tui/table/fields.h"

struct table_layout {
    struct fields fields;
    int gap;          /* after each field */
    int name_column;  /* where the tree starts */
    int place_column; /* where places start */
    int most_indent;  /* of any row */
};

enum { MARK_WIDTH = 1, ARROW_WIDTH = 2 };

struct table_layout table_lay_out(const struct view *view);

/* Shifts a deep tree so that the selection can be read, in few and large steps. */
void table_shift(struct tree *tree, const struct table_layout *layout);

/* The cells before the row's arrow. */
int table_indent(const struct tree *tree, const struct table_layout *layout, const struct row *row);

/* What a click in this column of the titles sorts by. */
enum sort_key table_sort_at(const struct tree *tree, int column);

bool table_has_arrow_at(const struct tree *tree, const struct row *row, int column);
