/* Fitting names into few cells while keeping what tells them apart. */
#pragma once

#include "model/base/buffer.h"

struct short_name {
    struct span whole;  /* safe text */
    size_t width;       /* in cells */
    struct buffer text; /* the result, for the caller to free */
};

/* Shortens names that are seen together by one rule, the mildest that they all need. `ellipsis`
 * marks a part that was left out. */
void shorten_names(struct short_name *names, size_t count, const char *ellipsis);

/* Whether the name fits with its class and its function whole. */
bool name_fits_readably(struct span name, size_t width, const char *ellipsis);

/* Appends one name. */
void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis);
