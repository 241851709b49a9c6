/* The formats there are, and which of them an input is in. */
#pragma once

#include "loaders/loader.h"

extern const struct loader *const loaders[];
extern const size_t loader_count;

/* NULL if there is none of that name. */
const struct loader *loader_named(const char *name);

/* The loader whose profiles start at this line, or NULL. */
const struct loader *loader_headed_by(struct span line);

/* The loader that bids highest for the input, which is left unconsumed. On failure returns NULL
 * and fills in load->error. */
const struct loader *loader_choose(struct load *load);
