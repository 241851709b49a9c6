/* Turns the addresses of one raw dump into frames, working each out once. */
#pragma once

#include "loaders/formats/memprof/segments.h"
#include "loaders/symbols/symbolizer.h"
#include "model/base/key_table.h"
#include "model/builder/stack_batch.h"

/* Set the first three members; the rest starts as zeros. */
struct addresses {
    struct builder *builder;
    const struct segments *segments;
    struct symbolizer *symbolizer; /* NULL without binaries */

    bool lacks_functions; /* an address had lines in the debug information, but no function */
    struct key_table known;
    ARRAY(size_t) ends;      /* by address: where in `frames` those of the next one start */
    ARRAY(frame_id) frames;  /* callees first */
    ARRAY(uint64_t) stack;   /* the one in hand */
    ARRAY(uint32_t) numbers; /* of its addresses */
    struct buffer scratch;
};

/* Adds the frames of these addresses, which are stored leaf first, with any inlined functions. With
 * binaries, an address outside them or in MemProf's own allocator has none. */
void addresses_add_stack(struct addresses *addresses, struct cursor stack,
                         struct stack_batch *batch);

void addresses_free(struct addresses *addresses);
