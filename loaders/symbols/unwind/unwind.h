/* Follows a stack from registers and a dump of memory. Only a build with symbols has this. */
#pragma once

#include "loaders/symbols/unwind/call_frames.h"

/* An instruction in a module. */
struct code_site {
    struct frame_rule rule;
    struct call_frames *call_frames;
    uint64_t offset; /* in the file */
};

struct unwinder {
    const struct architecture *architecture;

    /* Makes the instruction at this address the frame at `depth`, and forgets the frames beyond.
     * The leaf is at depth 0. Returns false if the address is in no module. */
    bool (*visit)(void *context, size_t depth, uint64_t address, struct code_site *site);
    void *context;
};

/* Visits each frame, and some more than once. The stack pointer must be known. Returns whether the
 * stack goes on past the end of the dump. */
bool unwind(const struct unwinder *unwinder, const struct registers *registers,
            const struct stack_dump *dump);
