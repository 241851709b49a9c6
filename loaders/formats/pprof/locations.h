/* Mappings, functions and locations, as the frames that each location stands for. */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "loaders/loader.h"
#include "model/base/key_table.h"

/* A run of `frames`, the innermost inlined function first. It is never empty. */
struct pprof_location {
    uint32_t first, count;
    frame_id innermost; /* a copy, because most locations have no other */
};

struct pprof_locations {
    struct key_table ids;
    ARRAY(struct pprof_location) list; /* in the order of the ids */
    ARRAY(frame_id) frames;
    bool *dropped;      /* see pprof_dropped_frames() */
    size_t most_frames; /* of one location */
};

/* Locations without lines get their names from the binaries. The caller frees the locations even
 * after a failure. */
bool pprof_locations_read(struct pprof_locations *locations, const struct pprof_message *message,
                          struct load *load);
void pprof_locations_free(struct pprof_locations *locations);

/* Fails at `referrer`, and returns NO_KEY. */
uint32_t pprof_report_missing_id(uint64_t id, const char *kind, const struct cursor *referrer);

/* The place of an id in a table. If it has none, fails at `referrer` and returns NO_KEY. */
static inline uint32_t pprof_find_id(const struct key_table *ids, uint64_t id, const char *kind,
                                     const struct cursor *referrer)
{
    uint32_t place = key_table_find(ids, id);
    return place != NO_KEY ? place : pprof_report_missing_id(id, kind, referrer);
}
