/* The one model that every format is read into: a call tree with a column of self values for each
 * metric. A builder makes it; after that it is read-only and may be shared. */
#pragma once

#include "model/base/key_table.h"
#include "model/details.h"
#include "model/metric.h"

typedef uint32_t node_id;
enum { ROOT_NODE = 0 }; /* holds the cost with no frame, and the profile's own details */
#define NO_NODE UINT32_MAX

struct node {
    node_id parent;
    frame_id frame;
};

struct cost {
    int64_t self, total;
};

/* The values of one metric on one side. */
struct column {
    int64_t *self;   /* by node */
    int64_t *graph;  /* by entry of the profile's call graph; NULL without one */
    uint64_t weight; /* at least the sum of all magnitudes; it fits int64_t, so every sum does */

    /* Worked out on first use, by model/totals.h. */
    int64_t *subtrees;
    struct cost *functions;
};

struct measure {
    struct metric metric;
    struct column columns[SIDE_COUNT];
};

/* What is known of a profile besides its numbers. The texts are not yet safe to show. */
struct origin {
    char *format;     /* the loader's name; names joined by '+' for a mixture */
    char *version;    /* NULL if the format has none */
    char *incomplete; /* why the input is not whole, or NULL */
    char *no_default; /* why the inputs have no default metric in common, or NULL */
    ARRAY(char *) warnings;
    bool containment; /* the levels of the tree say "contains", not "calls" */
    bool has_period;  /* its time was made from samples, by model/period.h */
    bool estimate;    /* the tree was worked out from a call graph */
    bool has_used_binaries;
};

struct profile {
    struct symbols *symbols;
    struct origin origin;

    /* In pre-order, siblings in order of first appearance. The children of n are n + 1,
     * ends[n + 1] and so on, up to ends[n]. */
    uint32_t node_count;
    struct node *nodes;
    node_id *ends;
    bool repeats_siblings; /* siblings may have one frame: single calls, or rows of a report */

    ARRAY(struct measure) measures; /* by metric_id */
    metric_id default_metric;
    unsigned side_count;

    struct details details; /* by node */

    /* Worked out on first use, by model/totals.h. */
    struct details function_details;
    node_id *function_nodes; /* first, by function, where in this array its nodes start */

    /* The exact table of a call graph, as (caller, callee) pairs of frames: see model/graph.h. */
    bool has_graph;
    struct key_table graph;
    ARRAY(bool) graph_bounds; /* by entry: its values are only upper bounds */

    _Atomic unsigned references;
};

struct profile *profile_share(struct profile *profile);
void profile_release(struct profile *profile);

static inline const struct metric *profile_metric(const struct profile *profile, metric_id metric)
{
    return &profile->measures.items[metric].metric;
}

static inline struct column *profile_column(const struct profile *profile, metric_id metric,
                                            enum side side)
{
    return &profile->measures.items[metric].columns[side];
}

static inline bool profile_is_diff(const struct profile *profile)
{
    return profile->side_count == SIDE_COUNT;
}

static inline bool profile_node_is(const struct profile *profile, node_id node, struct node wanted)
{
    return profile->nodes[node].parent == wanted.parent &&
           profile->nodes[node].frame == wanted.frame;
}

static inline function_id node_function(const struct profile *profile, node_id node)
{
    return frame_function_id(profile->symbols, profile->nodes[node].frame);
}

/* Whether the node is a function's: neither the root nor a group. */
static inline bool node_is_call(const struct profile *profile, node_id node)
{
    return node != ROOT_NODE && (profile->nodes[node].parent != ROOT_NODE ||
                                 !frame_is_group(profile->symbols, profile->nodes[node].frame));
}

static inline bool node_is_optional_level(const struct profile *profile, node_id node)
{
    return frame_function(profile->symbols, profile->nodes[node].frame)->flags &
           FUNCTION_OPTIONAL_LEVEL;
}

/* The metric of this name, else the only one of this family, else NO_METRIC. */
metric_id profile_find_metric(const struct profile *profile, const char *name);

/* The same, but a failure lists the metrics there are. NULL names the default, if there is one. */
metric_id profile_choose_metric(const struct profile *profile, const char *name,
                                struct error *error);

/* Appends the names of the metrics, with commas between. */
void profile_list_metrics(const struct profile *profile, struct buffer *out);

/* The metrics that the time and the count threshold go by, or NO_METRIC. */
metric_id profile_time_metric(const struct profile *profile, metric_id current);
metric_id profile_count_metric(const struct profile *profile);

/* The metric that counts calls, or NO_METRIC. */
metric_id profile_calls_metric(const struct profile *profile);

/* Whether there is nothing but the root, and no cost on it. */
bool profile_is_empty(const struct profile *profile);

/* Adds to `into` what `other` says: formats are joined, warnings and marks are kept. */
void origin_merge(struct origin *into, const struct origin *other);
void origin_warn(struct origin *origin, const char *warning);
