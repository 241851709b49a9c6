/* The records that say where code lies: MMAP, MMAP2 and KSYMBOL. */
#pragma once

#include "loaders/formats/perf_data/tasks.h"

/* Adds the mapping to the space that it belongs to, and its module to the symbolizer. */
void mappings_add(struct tasks *tasks, struct symbolizer *symbolizer, struct header *header,
                  const struct record *record, struct error *error);

/* Without permission, perf may record no mapping for the kernel. This makes up for it. */
void mappings_assume_kernel(struct tasks *tasks, struct symbolizer *symbolizer,
                            struct header *header);
