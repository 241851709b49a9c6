/* Copying one profile into a builder: the mechanism under merging, diffing and filtering. */
#pragma once

#include "model/builder/builder.h"

/* Where the parts of a source go. The arrays are indexed by the source's ids. */
struct graft {
    const struct profile *source; /* finished or not */
    const frame_id *frames;
    const metric_id *metrics;  /* NO_METRIC leaves one out */
    enum side side;            /* where the source's NEW side goes */
    bool both_sides;           /* its OLD side goes to OLD */
    bool keep_repeats;         /* siblings of one frame stay apart */
    bool skip_details;         /* all but caveats */
    bool skip_optional_levels; /* their children take their place */
};

/* Copies the whole tree, merging it with what the builder has. */
void graft_tree(struct builder *builder, const struct graft *graft);

/* Copies values and details to nodes that the caller has placed. `cost_to` says where self cost
 * goes, and `node_to` where what belongs to the node itself goes. NO_NODE drops either. */
void graft_values(struct builder *builder, const struct graft *graft, const node_id *cost_to,
                  const node_id *node_to);

/* Copies the exact table of a call graph. */
void graft_graph(struct builder *builder, const struct graft *graft);

/* Gives the builder the source's metrics, and returns their ids there for the caller to free. */
metric_id *graft_all_metrics(struct builder *builder, const struct profile *source);

/* Finishes a builder that holds some of the source, under the same metrics. The result keeps the
 * source's default metric and grand totals. */
struct profile *graft_finish_part_of(struct builder *builder, const struct profile *source,
                                     struct error *error);

/* Adds everything in a builder that read another part of the same input, and frees that builder. */
void graft_part(struct builder *builder, struct builder *part);
