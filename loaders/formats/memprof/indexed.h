/* The MemProf section of an indexed file, versions 0 to 4. */
#pragma once

#include "loaders/formats/memprof/container.h"
#include "loaders/symbols/binary.h"

/* A failure is in the container's cursor. */
void indexed_load(struct load *load, const struct container *container,
                  const struct binaries *binaries);
