/* Following the cost down a view. */
#pragma once

#include "model/view/view.h"

/* From `row`, which may be the root, takes the heaviest child for as long as that outweighs the
 * row's own cost. In a diff, weight is increase. Returns where it ends, which may be `row`. */
struct row *hot_path_end(struct view *view, struct row *row);

/* In a diff, the row of the whole view that is most to blame: in top-down the one whose self cost
 * grew most, a change beyond sampling error before any other. NULL if nothing grew. */
struct row *worst_regression(struct view *view);
