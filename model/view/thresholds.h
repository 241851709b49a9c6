/* Which rows the thresholds hide. */
#pragma once

#include "model/view/view.h"

/* Works out the metrics and marks that the view's thresholds go by. */
void thresholds_prepare(struct view *view);

bool thresholds_pass(const struct view *view, const struct row_source *source);
