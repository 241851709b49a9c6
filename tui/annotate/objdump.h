/* Turning machine code into text. objdump gets only the bytes of one function: it then has no
 * symbol table to sort, and never parses a file that a profile chose. */
#pragma once

#include <stdint.h>

#include "model/base/error.h"
#include "model/base/progress.h"

struct objdump_request {
    const char *program;
    unsigned architecture; /* such as EM_X86_64 */
    struct span bytes;
    uint64_t address; /* of the first */
    struct progress *progress;
};

/* Appends all that objdump prints. */
bool objdump_run(const struct objdump_request *request, struct buffer *output, struct error *error);

struct instruction {
    uint64_t address;
    uint64_t target; /* the address that its text ends with, or 0 */
    struct span text;
};

/* Removes the next instruction from that output. False at the end. */
bool objdump_take_instruction(struct span *output, struct instruction *instruction);
