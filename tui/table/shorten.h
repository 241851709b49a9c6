/* Fitting a name into few cells while keeping what tells it apart. */
#pragma once

#include "model/base/buffer.h"

/* Appends safe text in at most `width` cells. `ellipsis` marks what was left out. */
void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis);
