/* The DWARF expressions of unwinding rules. Only a build with symbols has this. */
#pragma once

#include <elfutils/libdw.h>

#include "loaders/symbols/unwind/machine_state.h"

struct expression_context {
    const struct registers *registers;
    const struct stack_dump *dump;
    uint64_t frame_address; /* the CFA, once it is known */
    bool missed_register;   /* set if an expression has needed one that is not known */
};

struct expression_result {
    uint64_t value;
    bool is_address; /* of the value that was asked for */
};

/* Fails on anything that it cannot work out. There are no jumps, so it always ends. */
bool expression_evaluate(const Dwarf_Op *operations, size_t count,
                         struct expression_context *context, struct expression_result *result);
