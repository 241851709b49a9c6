/* The one sink that loaders and projections feed. Texts are copied; ids stay valid until the end.
 *
 * A failure (a sum or a tree past its limit) is remembered and returned by builder_finish(), so a
 * caller checks a result only where it can say more about the place. */
#pragma once

#include "model/identity/names.h"
#include "model/profile.h"

struct builder {
    struct profile *profile; /* parents precede children, but it is not yet in pre-order */
    size_t node_capacity, graph_capacity;
    struct hash_index children;    /* all but the children that directly follow their parent */
    node_id indexed_until;         /* later nodes enter that index when it is next needed */
    const struct renames *renames; /* borrowed; NULL for none */
    struct namer namer;
    bool has_renamed;
    struct error failure;
};

/* `renames` may be NULL. */
struct builder *builder_new(const struct renames *renames);

/* A builder whose frames are those of another profile. It must intern nothing. */
struct builder *builder_new_sharing(struct symbols *symbols);

void builder_free(struct builder *builder);

/* Frees the builder. The caller releases the profile. On failure returns NULL and fills `error`. */
struct profile *builder_finish(struct builder *builder, struct error *error);

/* The metric of this name, added if it is new. The first is the default until another is set. */
metric_id builder_metric(struct builder *builder, const struct metric_spec *spec);
/* A new metric. If its name is taken, it is numbered, as in "cpu-2". */
metric_id builder_new_metric(struct builder *builder, struct metric_spec spec);

/* The metric `calls`, which belongs to its node and does not add up along a stack. */
metric_id builder_calls_metric(struct builder *builder);

void builder_set_default_metric(struct builder *builder, metric_id metric);

/* Says that `count` more true samples went into the metric, which gives it a sampling error. */
void builder_count_samples(struct builder *builder, metric_id metric, int64_t count);

/* Gives every metric an OLD side. */
void builder_make_diff(struct builder *builder);

/* From now on the metric is stored times METRIC_FRACTION_SCALE, what was added so far too. */
bool builder_allow_fractions(struct builder *builder, metric_id metric);

/* The frame of the function that a file describes so: see model/identity/identity.h. */
frame_id builder_function(struct builder *builder, const struct function_spec *spec);

static inline frame_id builder_site(struct builder *builder, frame_id function,
                                    const struct site_spec *site)
{
    return symbols_intern_site(builder->profile->symbols, function, site);
}

/* The top-level node of the thread or process of this name. */
node_id builder_group(struct builder *builder, struct span name);

node_id builder_later_child(struct builder *builder, node_id parent, frame_id frame);

/* The child of `parent` with this frame, added if it is new. */
static inline node_id builder_child(struct builder *builder, node_id parent, frame_id frame)
{
    const struct profile *profile = builder->profile;
    node_id next = parent + 1;
    if (next < profile->node_count && profile_node_is(profile, next, (struct node){parent, frame}))
        return next;
    return builder_later_child(builder, parent, frame);
}

/* A child that the caller knows to be new, which saves looking. */
node_id builder_new_child(struct builder *builder, node_id parent, frame_id frame);

/* The child with this frame among the nodes before `until`, or NO_NODE. */
node_id builder_find_child(struct builder *builder, node_id parent, frame_id frame, node_id until);

/* Makes room for so many nodes in all. */
void builder_reserve(struct builder *builder, size_t node_count);

/* A new child even if a sibling has the same frame: one call, or one row, that only dedup merges.
 */
node_id builder_append(struct builder *builder, node_id parent, frame_id frame);

/* Remembers that a sum of the metric has overflowed, and returns false. */
bool builder_fail_overflow(struct builder *builder, metric_id id);

/* Makes room in a column for values whose magnitudes sum to `weight`; false if there is none. */
bool builder_weigh(struct builder *builder, metric_id metric, enum side side, uint64_t weight);

/* Add a stored value to the node's self cost; false if the metric overflows. */
bool builder_add(struct builder *builder, node_id node, metric_id metric, int64_t value);
bool builder_add_to_side(struct builder *builder, node_id node, metric_id metric, enum side side,
                         int64_t value);

/* The entry of the call graph (model/graph.h) for this pair, added if it is new. */
uint32_t builder_graph_entry(struct builder *builder, frame_id caller, frame_id callee);

/* Adds a stored value to such an entry; false if it overflows. */
bool builder_add_to_graph(struct builder *builder, uint32_t entry, metric_id metric, enum side side,
                          int64_t value);

/* Attaches a note to a node, or with ROOT_NODE to the profile. */
void builder_detail(struct builder *builder, node_id node, const struct detail_spec *spec);
