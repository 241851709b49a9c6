/* How frames are spelled in collapsed stacks, so that distinct functions read back as distinct. */
#pragma once

#include "model/profile.h"

/* By frame, for the caller to free: the function in `spelled` whose name is the frame's text.
 * NO_FRAME for those that the tree lacks, and for groups unless they are wanted. */
frame_id *folded_spell_frames(const struct profile *profile, bool with_groups,
                              struct symbols *spelled);
