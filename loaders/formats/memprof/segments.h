/* The code that was mapped when a raw profile was dumped, and the binaries that it came from. */
#pragma once

#include "loaders/input/cursor.h"
#include "loaders/symbols/binary.h"
#include "loaders/symbols/range_index.h"
#include "model/base/arena.h"

struct segment {
    uint64_t start, end;
    uint64_t bias;               /* an address less this is the same in every run */
    bool bias_is_exact;          /* it gives the binary's addresses, not offsets in its file */
    struct span build_id;        /* as text; empty if unknown */
    const struct binary *binary; /* NULL if none was given for it */
};

/* All zeros is empty. */
struct segments {
    ARRAY(struct segment) list;
    struct range_index ranges;
    struct arena texts;
};

/* Build ids came with version 3 of the raw format. A failure is in the cursor. */
void segments_read(struct segments *segments, struct cursor section, bool has_build_ids);

/* Gives segments their binaries. Fails if there are binaries and none matches this run. The others
 * may be meant for another file of a diff or a merge. */
bool segments_match(struct segments *segments, const struct binaries *binaries,
                    struct error *error);

/* NULL if the address is in none. */
const struct segment *segments_find(const struct segments *segments, uint64_t address);

void segments_free(struct segments *segments);
