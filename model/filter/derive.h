/* Making one profile from another: the last step of every filter. */
#pragma once

#include "model/builder/stack_builder.h"
#include "model/profile.h"

/* Finishes the builder's stacks and gives them the source's values and notes, as the placement
 * says. Takes over the stacks and both arrays. Metrics keep their ids and grand totals. */
struct profile *profile_derive(struct profile *source, struct stack_builder *builder,
                               struct placement placement);
