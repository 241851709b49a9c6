/* Turns the addresses of one raw dump into frames, working each out once. */
#pragma once

#include "loaders/formats/memprof/segments.h"
#include "loaders/symbols/symbolizer.h"
#include "model/base/key_table.h"

/* Set the first three members; the rest starts as zeros. */
struct addresses {
    struct builder *builder;
    const struct segments *segments;
    struct symbolizer *symbolizer; /* NULL without binaries */

    bool lacks_functions; /* an address had lines in the debug information, but no function */
    struct key_table known;
    ARRAY(size_t) ends;     /* by address: where in `frames` those of the next one start */
    ARRAY(frame_id) frames; /* callers first */
    struct buffer scratch;
};

/* The node that a call from `parent` to this address leads to, through any inlined functions. With
 * binaries, that is `parent` itself for an address outside them or in MemProf's own allocator. */
node_id addresses_descend(struct addresses *addresses, node_id parent, uint64_t address);

void addresses_free(struct addresses *addresses);
