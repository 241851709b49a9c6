/* The counters of a profile-guided or coverage build, which an indexed file keeps by function. */
#pragma once

#include "loaders/formats/memprof/container.h"
#include "loaders/formats/memprof/table.h"

struct counted_function {
    struct span name; /* mangled */
    struct span file; /* of a function with internal linkage, else empty */
    struct cursor records;
};

/* Takes the next function of the table at `counters_index`. */
bool counters_next(struct table *table, struct counted_function *function);

/* Loads a flat profile. A failure is in the container's cursor. */
void counters_load(struct load *load, const struct container *container);
