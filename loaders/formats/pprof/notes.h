/* What a profile says besides its numbers, as details. */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "model/builder/builder.h"

/* The duration, the period and comments. */
void pprof_add_profile_notes(const struct pprof_message *message, struct builder *builder);

/* A label of a sample: a text as it is, and a number as its least and greatest. */
void pprof_add_label_note(struct builder *builder, sample_id sample,
                          const struct label_spec *label);
