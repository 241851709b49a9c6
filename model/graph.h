/* The exact table of a profile that records a call graph and no stacks.
 *
 * An entry is a pair of frames without sites, and has a value in each column:
 *
 *     (caller, callee)      the inclusive cost of those calls, or their number for `calls`
 *     (function, NO_FRAME)  the function's self cost
 *     (NO_FRAME, function)  its total
 */
#pragma once

#include "model/profile.h"

struct graph_pair {
    frame_id caller, callee;
};

static inline size_t graph_entry_count(const struct profile *profile)
{
    return profile->graph.keys.count;
}

static inline struct graph_pair graph_pair_at(const struct profile *profile, size_t entry)
{
    uint64_t key = profile->graph.keys.items[entry];
    return (struct graph_pair){key_high(key), key_low(key)};
}

/* Whether the entry is there, and its values are only upper bounds. */
static inline bool graph_is_bound(const struct profile *profile, struct graph_pair pair)
{
    uint32_t entry = key_table_find(&profile->graph, key_of_pair(pair.caller, pair.callee));
    return entry != NO_KEY && profile->graph_bounds.items[entry];
}
