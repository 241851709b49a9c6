/* perf.data, as `perf record` writes it. Only a build with symbols has this.
 *
 *     files -> order -> tasks, mappings
 *                    -> sample -> costs ----------------------------> builder
 *                              -> traces -> walker -> symbolizer --/ */
#pragma once

#include "loaders/loader.h"

enum perf_data_result {
    PERF_DATA_LOADED,
    PERF_DATA_FAILED,  /* load->error says why */
    PERF_DATA_FOREIGN, /* only `perf script` can read it; the builder may hold labels of it */
};

/* Reads the regular file `fd`. For a foreign recording, `feature` is set to what makes it so. */
enum perf_data_result perf_data_read(struct load *load, int fd, const char **feature);
