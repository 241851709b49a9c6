/* Pairing the functions that share a name and a file, such as anonymous ones, between two profiles.
 * Their lines may have shifted, and either profile may lack some of them. */
#pragma once

#include "model/base/memory.h"
#include "model/symbols.h"

/* Sets of names, a bit for each by its hash. */
struct neighbours {
    uint64_t callers, callees;
};

struct namesake {
    function_id function;
    uint64_t position; /* see namesake_position() */
    struct neighbours neighbours;
    function_id counterpart; /* NO_FUNCTION until one is found */
};

struct namesakes {
    struct namesake *items; /* in order of position */
    size_t count;
};

/* A function of the same file that is known to be at these two positions. */
struct landmark {
    uint64_t known, added;
};

struct landmarks {
    const struct landmark *items; /* in order of their known position */
    size_t count;
};

/* The line, and below it the discriminator, so that a shift is a difference. */
static inline uint64_t namesake_position(uint32_t line, uint64_t discriminator)
{
    return (uint64_t)line << 32 | (uint32_t)(discriminator + (discriminator >> 32));
}

/* Fills in the counterparts on both sides. */
void namesakes_pair(struct namesakes known, struct namesakes added, struct landmarks landmarks);
