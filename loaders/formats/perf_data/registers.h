/* From perf's numbering of registers to that of DWARF. */
#pragma once

#include "loaders/formats/perf_data/sample.h"
#include "loaders/symbols/unwind/machine_state.h"

/* That of the recording, or NULL if its stacks cannot be unwound. */
const struct architecture *registers_architecture(const struct header *header);

/* Fills in those that the sample has. Returns whether they are enough to start unwinding. */
bool registers_read(const struct raw_stack *stack, const struct architecture *architecture,
                    bool is_swapped, struct registers *registers);
