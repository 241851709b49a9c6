/* What only model/builder/ needs of a builder's samples. */
#pragma once

#include "model/builder/builder.h"

/* The set of the labels in the builder's scratch list, with that of its input. */
label_set builder_intern_scratch(struct builder *builder);

/* A new sample even if an equal one has no time either. */
sample_id builder_new_sample(struct builder *builder, node_id stack, label_set labels,
                             int64_t time);

/* Makes room for values whose magnitudes sum to `weight`; false if there is none. */
bool builder_weigh(struct builder *builder, metric_id metric, enum side side, uint64_t weight);

/* Gives back the memory that only adding stacks and samples needs. */
void builder_drop_indexes(struct builder *builder);
