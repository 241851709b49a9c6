/* Where a tree opens: on the places that cost most, or else where its cost spreads out. */
#pragma once

#include "model/view/view.h"

struct opening {
    struct row *row; /* to select; NULL if there are no rows */
    int line;        /* where on a page it must stand for all the hot spots to be in sight */
    bool is_spread;  /* no single place has much of the cost */
};

/* Opens rows of a top-down view that is no diff, as far as the hot spots fit on one page. */
struct opening open_hot_spots(struct view *view, int page_lines);
