/* What a row is: a function, a part of one, or all that have something in common. */
#pragma once

#include "model/profile.h"

extern const char *const granularity_names[GRANULARITY_COUNT];

/* The file, module or package of a function; empty if it has none. */
struct span granule_of(const struct function_spec *function, enum granularity granularity);

/* The name of the row that such functions go to: that one, or else such as "[no file]". */
struct span granule_name(const struct function_spec *function, enum granularity granularity);

/* Rows of another granularity are functions with FUNCTION_GRANULE. These make and read them. */
struct function_spec granule_spec(struct span name, enum granularity granularity);
struct function_spec line_spec(const struct symbols *symbols, frame_id frame, uint32_t line);
enum granularity function_granularity(const struct function *function);

/* The function that a line is of. Any other is its own. */
function_id function_of_line(const struct symbols *symbols, function_id function);
