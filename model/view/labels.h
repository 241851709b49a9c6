/* The view of labels: a row for each value of each key. */
#pragma once

#include "model/view/view.h"

/* The key of a ROW_LABEL. Its value is the name of its frame, and empty for the samples without
 * one. */
struct span label_row_key(const struct view *view, const struct row *row);
