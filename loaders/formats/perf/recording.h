/* perf.data, which only perf can read: symbols and unwinding need the binaries. */
#pragma once

#include "loaders/loader.h"

bool perf_is_recording(struct span head);

/* Replaces the input of the load, a recording, with what `perf script` makes of it. */
bool perf_convert_recording(struct load *load);
