/* Finds the functions behind GUIDs, the hashes that an indexed file has in place of names. */
#pragma once

#include "loaders/formats/memprof/container.h"
#include "loaders/symbols/binary.h"

/* Returns the frame of each GUID, by its number, for the caller to free. A function that neither
 * the binaries nor the file's counters know is named by its GUID, with a warning. */
frame_id *name_functions(struct load *load, const struct container *container,
                         const struct binaries *binaries, struct key_table *guids);
