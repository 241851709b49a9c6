/* A row's numbers as people see them: real values, OLD scaled, shares and changes. */
#pragma once

#include "model/view/view.h"

struct amounts {
    amount self, total;
};

enum row_status { ROW_IN_BOTH, ROW_NEW, ROW_GONE };

/* The real value of a stored one of the view's metric, scaled if it is OLD's. */
amount view_amount(const struct view *view, int64_t stored, enum side side);

struct amounts row_amounts(const struct view *view, const struct row *row, enum side side);

/* NEW less scaled OLD, as a real value. */
amount view_delta(const struct view *view, int64_t old, int64_t new);

/* The whole that shares are taken of, as a real value. It may be 0. */
amount view_percent_base(const struct view *view, enum side side);

/* A real value as a percentage of the base. */
amount view_percent(const struct view *view, amount value, enum side side);

/* What the filters left, as a real value. */
amount view_total(const struct view *view, enum side side);

/* Not so for a caller or an edge of a call graph, which is a part of the cost of the row above. */
bool row_has_self_cost(const struct view *view, const struct row *row);

/* Whether the row's total, or that of some row, is only the most that a cycle of calls allows. */
bool row_total_is_bound(const struct view *view, const struct row *row);
bool view_has_bounds(const struct view *view);

/* Self above half the total, and at least 1% of the profile. */
bool row_is_hot(const struct view *view, const struct row *row);

/* In a diff, whether the row has cost on one side only. */
enum row_status row_status(const struct row *row);

/* The row's `calls`; 0 if the profile has none. */
amount row_calls(const struct view *view, const struct row *row, enum side side);

/* The row's real value in a further column. NAN if it has none, as for a ratio to nothing. */
amount row_column(const struct view *view, const struct row *row, const struct column *column,
                  enum side side, bool of_self);
