/* The header of an indexed .profdata file, which holds counters, a MemProf section or both. */
#pragma once

#include "loaders/input/cursor.h"
#include "loaders/loader.h"

enum { NEWEST_CONTAINER = 13 };

/* An offset is 0 if there is no such section. */
struct container {
    struct cursor file;
    uint32_t version;
    bool counts_ir; /* the counters were put in the compiler's IR, not in the source */
    uint64_t counters_index, memprof_offset;
    uint64_t binary_ids_offset, traces_offset, vtable_names_offset;
};

/* `file` stands after the magic number. */
struct container container_read(struct cursor file);

/* ncprof has no use for the last sections, but they tell whether the file is whole. */
void container_check_end(const struct container *container, struct load *load);
