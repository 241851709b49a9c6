/* The colour of a box in a flame graph. */
#pragma once

#include "config/colors.h"

/* By module, the same in every run; red and blue in a diff; grey beside what a search found. */
struct style flame_style(const struct view *view, const struct row *row);
