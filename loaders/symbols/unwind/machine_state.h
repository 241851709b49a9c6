/* A thread's registers and stack, as far as a sample has kept them. */
#pragma once

#include <stdint.h>

#include "model/base/span.h"

enum { MOST_REGISTERS = 32 };

/* Registers go by their DWARF numbers. */
struct architecture {
    unsigned register_count, stack_pointer, frame_pointer, return_address;
    bool has_link_register; /* a call leaves its return address in a register, not on the stack */
    uint64_t address_mask;  /* the other bits of a return address may hold a signature */
};

extern const struct architecture architecture_x86_64, architecture_aarch64;

struct registers {
    uint64_t pc;
    uint64_t values[MOST_REGISTERS];
    uint32_t known; /* a bit for each value */
};

static inline bool register_is_known(const struct registers *registers, uint64_t number)
{
    return number < MOST_REGISTERS && registers->known >> number & 1;
}

static inline void register_set(struct registers *registers, unsigned number, uint64_t value)
{
    registers->values[number] = value;
    registers->known |= UINT32_C(1) << number;
}

/* Memory from the stack pointer up. */
struct stack_dump {
    uint64_t address;
    struct span bytes;
    bool is_swapped; /* its byte order is not that of this machine */
};

/* Leaves `value` alone if the word is outside the dump. */
static inline bool stack_dump_read(const struct stack_dump *dump, uint64_t address, uint64_t *value)
{
    uint64_t offset = address - dump->address;
    if (offset > dump->bytes.size || dump->bytes.size - offset < sizeof *value)
        return false;
    memcpy(value, dump->bytes.data + offset, sizeof *value);
    if (dump->is_swapped)
        *value = __builtin_bswap64(*value);
    return true;
}
