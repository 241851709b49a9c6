/* Keeping one's place from one view to another: after a filter, a sort, a reload or a change of
 * kind. The two may be of different profiles. */
#pragma once

#include "model/view/view.h"

/* Two rows that stand for the same thing. */
struct row_pair {
    const struct row *old;
    struct row *new;
};

/* Below these tops, opens in `to` what is open in `from`, which shows rows the same way. Returns
 * the row that stands for `selected`, or NULL if there is none at the same place. */
struct row *carry_open_rows(const struct view *from, struct view *to, struct row_pair tops,
                            const struct row *selected);

/* The heaviest row of the function in top-down, else the first; NULL if it has none. */
struct row *row_of_function(struct view *view, function_id function);

/* The row of `to` that best shows the function of `selected`, or NULL. */
struct row *carry_selection(const struct view *from, const struct row *selected, struct view *to);

/* The node whose stack is most like this one's: of its function if possible, else of its nearest
 * caller. Of those that are equally alike, the heaviest by `metric`. NO_NODE if none is. */
node_id carry_node(const struct profile *from, node_id node, const struct profile *to,
                   metric_id metric);

/* The function of `to` with the same name, file and module, or NO_FUNCTION. Of several, the one
 * whose line is nearest. */
function_id carry_function(const struct symbols *from, function_id function,
                           const struct symbols *to);
