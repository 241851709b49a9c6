/* Samples are decoded on all cores, and enter the tree in large batches. */
#pragma once

#include "loaders/formats/pprof/locations.h"
#include "model/base/progress.h"

struct pprof_samples {
    const struct pprof_message *message;
    const struct pprof_locations *locations;
    const int64_t *factors; /* by metric */
    struct builder *builder;
    const struct progress *progress;
};

bool pprof_add_samples(const struct pprof_samples *samples);
