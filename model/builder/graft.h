/* Copying one recording into a builder: the mechanism under reading in parts, merging and diffing.
 */
#pragma once

#include "model/builder/builder.h"

/* Where the parts of a source go. The arrays are indexed by the source's ids. */
struct graft {
    const struct recording *source; /* of one run */
    const frame_id *frames;
    const metric_id *metrics; /* NO_METRIC leaves one out */
    enum side side;
    bool keep_repeats;      /* siblings of one frame stay apart */
    bool skip_module_level; /* see recording_has_module_level() */
};

/* Adds the NEW side of the source as a run of its own, on the side that the graft names. */
void graft_run(struct builder *builder, const struct graft *graft);

/* Gives the builder the source's metrics, and returns their ids there for the caller to free. */
metric_id *graft_all_metrics(struct builder *builder, const struct recording *source);

/* Adds everything in a builder that read another part of the same input, and frees that builder. */
void graft_part(struct builder *builder, struct builder *part);

typedef frame_id frame_mover(struct builder *to, const struct symbols *from, frame_id frame,
                             void *context);

/* Replaces a builder by one in which `move` has given each frame that is no group its place. */
struct builder *graft_moved(struct builder *builder, frame_mover *move, void *context);

/* Whether the top level of a tree of containers only repeats the modules of what they hold. Some
 * forms of a format have such a level, and others lack it. */
bool recording_has_module_level(const struct recording *recording);
