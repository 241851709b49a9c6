/* Reads the samples in `perf script` text. */
#pragma once

#include "loaders/loader.h"

bool perf_read_samples(struct load *load);
