/* What the weights of collapsed stacks count. The file does not say, but --unit may. */
#pragma once

#include "model/metric.h"

/* A weight times `factor` times 10^`shift` is a value of the metric. */
struct weight_unit {
    struct metric_spec metric;
    int64_t factor;
    int shift;
};

/* The name is that of a time or a size, such as "ms" or "bytes", or NULL if none was given. */
bool weight_unit_parse(const char *name, struct weight_unit *unit, struct error *error);
