/* Reading a text format on all cores. */
#pragma once

#include "loaders/loader.h"

struct part_reader {
    /* Reads all of part->input into part->builder, like a loader. It runs on several threads at
     * once, each with a load of its own, so it must only read `context`. */
    bool (*read)(struct load *part, const void *context);

    /* Whether a part may start at this line. NULL if it may start at any. */
    bool (*starts_record)(struct span line, const void *context);

    const void *context;
};

/* Reads what is left of the input. A large plain file is cut into parts, which are read side by
 * side and joined in order, so the result, positions included, is that of a single reading. Metrics
 * and functions are matched by name: their ids in a part say nothing about those in the whole. */
bool load_in_parts(struct load *load, const struct part_reader *reader);
