/* The code that a process or the kernel has mapped. A space that is shared never changes, so other
 * threads can read it while the recording moves on. Only one thread may share and release spaces.
 * NULL is an empty space. */
#pragma once

#include "loaders/symbols/symbolizer.h"

struct mapping {
    uint64_t start, end;
    uint64_t offset; /* what the module calls the address `start` */
    module_id module;
};

struct address_space {
    size_t references;
    ARRAY(struct mapping) mappings; /* in order, and without overlaps */
};

static inline struct address_space *address_space_share(struct address_space *space)
{
    if (space)
        space->references++;
    return space;
}

void address_space_release(struct address_space *space);

/* The mapping replaces the parts of older ones that it covers. A shared space is copied first. */
void address_space_map(struct address_space **shared, struct mapping mapping);

/* NULL if there is none. */
const struct mapping *address_space_find(const struct address_space *space, uint64_t address);
