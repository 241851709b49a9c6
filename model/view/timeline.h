/* The view of time: a row for each of some equal slices. Its frame is the function with the most
 * self cost in the slice, and its self is that cost. */
#pragma once

#include "model/scope.h"
#include "model/view/view.h"

enum { DEFAULT_SLICES = 20, MOST_SLICES = 100000 };

/* When a ROW_SLICE starts, in nanoseconds since the start of the input, and how long it lasts. */
struct interval slice_row_interval(const struct view *view, const struct row *row);
