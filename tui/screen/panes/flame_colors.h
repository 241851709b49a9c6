/* The colour of a box in a flame graph. */
#pragma once

#include "config/colors.h"

/* By module, the same in every run; red and blue in a diff; grey beside what a search found. */
struct style flame_style(const struct view *view, const struct row *row);

/* Whether the system provides the function, as in "[kernel.kallsyms]". Those share one hue. */
bool flame_is_of_system(const struct symbols *symbols, function_id function);

/* Those of a function outside a diff, and of what a search did not find. */
struct style flame_function_style(const struct symbols *symbols, function_id function);
struct style flame_neutral_style(void);

/* For a bar in a lane. The hue goes by the name, so that phases within one module differ. */
struct style flame_bar_style(const struct symbols *symbols, function_id function);
