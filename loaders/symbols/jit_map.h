/* The names that a JIT compiler writes to /tmp/perf-PID.map. */
#pragma once

#include "loaders/symbols/symbol_table.h"
#include "model/base/buffer.h"

/* Returns false if there is no such file. The names live in `text`. `symfs` may be NULL. */
bool jit_map_read(uint32_t pid, const char *symfs, struct buffer *text, struct symbol_table *table);
