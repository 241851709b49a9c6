/* perf.data: read by loaders/formats/perf_data/ where that can, and else by `perf script`. */
#pragma once

#include "loaders/loader.h"

bool perf_is_recording(struct span head);

/* If the path is a folder that `perf record --threads` wrote, returns the path of the file in it
 * that has the header, for the caller to free. Else NULL. */
char *perf_find_folder_header(const char *path);

/* Loads the recording, or replaces the input of the load with what `perf script` makes of it, and
 * then sets `is_converted`. */
bool perf_open_recording(struct load *load, bool *is_converted);
