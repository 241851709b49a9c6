/* Which function of one profile is which of another, across a rebuild and across formats. */
#pragma once

#include "model/builder/builder.h"

/* Interns the functions of both sides so that counterparts become one. Gives for each side, by
 * frame, its frame in the builder, for the caller to free. Sites take no part. */
void match_functions(struct builder *builder, const struct profile *const sides[SIDE_COUNT],
                     frame_id *frames[SIDE_COUNT]);
