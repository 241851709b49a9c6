#include "loaders/formats/perf_data/registers.h"

/* What `--call-graph dwarf` records, and on aarch64 `-g`. */
#define X86_64_MASK UINT64_C(0xff0fff)
#define AARCH64_MASK UINT64_C(0x1ffffffff)
#define AARCH64_LINK_MASK (UINT64_C(1) << 30)

enum { PC = MOST_REGISTERS, UNUSED };

/* A killed recording does not name its architecture, but the registers that it asks for tell. */
const struct architecture *registers_architecture(const struct header *header)
{
    struct span name = span_of(header->texts[FEATURE_ARCHITECTURE]);
    if (span_equal(name, SPAN("x86_64")))
        return &architecture_x86_64;
    if (span_equal(name, SPAN("aarch64")) || span_equal(name, SPAN("arm64")))
        return &architecture_aarch64;
    for (size_t i = 0; !name.size && !header->is_swapped && i < header->attrs.list.count; i++) {
        uint64_t mask = header->attrs.list.items[i].user_registers;
        if (mask == X86_64_MASK)
            return &architecture_x86_64;
        if (mask == AARCH64_MASK || mask == AARCH64_LINK_MASK)
            return &architecture_aarch64;
    }
    return NULL;
}

static unsigned dwarf_number(const struct architecture *architecture, unsigned bit)
{
    /* ax, bx, cx, dx, si, di, bp, sp, ip; the flags and the segments; r8 to r15 */
    static const uint8_t x86_64[] = {0,  3,      2,      1,      4,      5,      6,      7,
                                     PC, UNUSED, UNUSED, UNUSED, UNUSED, UNUSED, UNUSED, UNUSED,
                                     8,  9,      10,     11,     12,     13,     14,     15};
    if (architecture == &architecture_x86_64)
        return bit < ARRAY_LEN(x86_64) ? x86_64[bit] : UNUSED;
    return MIN(bit, UNUSED);
}

bool registers_read(const struct raw_stack *stack, const struct architecture *architecture,
                    bool is_swapped, struct registers *registers)
{
    *registers = (struct registers){0};
    const char *next = stack->registers.data;
    for (uint64_t bits = stack->register_mask; bits; bits &= bits - 1, next += WORD_BYTES) {
        unsigned number = dwarf_number(architecture, (unsigned)__builtin_ctzll(bits));
        if (number == PC)
            registers->pc = load_u64(next, is_swapped);
        else if (number != UNUSED)
            register_set(registers, number, load_u64(next, is_swapped));
    }
    /* The rules of a PLT ask for the pc under this number. */
    if (!architecture->has_link_register)
        register_set(registers, architecture->return_address, registers->pc);
    return registers->pc && register_is_known(registers, architecture->stack_pointer);
}
