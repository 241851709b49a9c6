/* Reads the samples in `perf script` text. */
#pragma once

#include "loaders/parts.h"

extern const struct part_reader perf_sample_reader;
