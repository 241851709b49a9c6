/* What a program built with -fmemory-profile writes: one or more dumps, versions 1 to 5. */
#pragma once

#include "loaders/input/cursor.h"
#include "loaders/loader.h"
#include "loaders/symbols/binary.h"

#define RAW_MAGIC SPAN("\x81rforpm\xff")

/* A failure is in the cursor, whose error is the load's. */
void raw_load(struct load *load, struct cursor file, const struct binaries *binaries);
