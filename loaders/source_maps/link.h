/* The comment by which a script links to its source map. */
#pragma once

#include "model/base/error.h"

/* The URL in the last "//# sourceMappingURL=" comment, or empty. */
struct span link_find(struct span script);

static inline bool link_is_data(struct span url)
{
    return span_starts_with(url, SPAN("data:"));
}

/* Appends the content of a data URL. */
bool link_decode_data(struct span url, struct buffer *out, struct error *error);
