/* What a profile says besides its numbers, as details. */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "model/builder/builder.h"

/* The duration, the period and comments. */
void pprof_add_profile_notes(const struct pprof_message *message, struct builder *builder);

/* The labels of a sample. */
void pprof_add_labels(const struct pprof_message *message, struct cursor sample,
                      struct builder *builder, node_id node);
