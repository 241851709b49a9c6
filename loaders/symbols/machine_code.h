/* The code of a binary, by the addresses of its symbol table. */
#pragma once

#include <stdint.h>

#include "model/base/error.h"

struct machine_code;

/* Finds its separate symbols and debug information too. `symfs` may be NULL. */
struct machine_code *machine_code_open(const char *path, const char *symfs, struct error *error);
void machine_code_close(struct machine_code *code);

/* Such as EM_X86_64. */
unsigned machine_code_architecture(const struct machine_code *code);

struct code_symbol {
    struct span name; /* demangled, and valid until the next call; empty if there is no symbol */
    uint64_t start, end;
};

struct code_symbol machine_code_symbol(struct machine_code *code, uint64_t address);

/* Appends the bytes of a symbol. False if the file does not hold them. */
bool machine_code_read(const struct machine_code *code, struct code_symbol symbol,
                       struct buffer *bytes);

struct code_position {
    struct span file;
    uint32_t line; /* 0 if unknown */
};

/* Where an instruction is in the function that starts at `function`, if it was inlined from that
 * one, and else in the function of its symbol. */
struct code_position machine_code_position(struct machine_code *code, uint64_t address,
                                           struct code_position function);
