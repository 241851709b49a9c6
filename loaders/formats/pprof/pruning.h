/* drop_frames and keep_frames: the frames of a profiler or allocator that a file asks to cut off.
 */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "model/symbols.h"

/* By frame, for the caller to free: whether it is dropped. NULL if the file names none. */
bool *pprof_dropped_frames(const struct pprof_message *message, const struct symbols *symbols);

/* How many frames go from the leaf end of a stack: the outermost dropped frame and all it calls.
 * Dropped frames at the root stay, so that no stack vanishes. */
size_t pprof_pruned_count(const bool *dropped, const frame_id *leaf_first, size_t depth);
