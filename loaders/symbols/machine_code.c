#include "loaders/symbols/machine_code.h"

struct machine_code *machine_code_open(const char *path, const char *symfs, struct error *error)
{
    (void)symfs;
    error_set(error, "cannot read %s: this ncprof was built without elfutils", path);
    return NULL;
}
void machine_code_close(struct machine_code *code)
{
    (void)code;
}
unsigned machine_code_architecture(const struct machine_code *code)
{
    (void)code;
    return 0;
}
struct code_symbol machine_code_symbol(struct machine_code *code, uint64_t address)
{
    (void)code;
    (void)address;
    return (struct code_symbol){0};
}
bool machine_code_read(const struct machine_code *code, struct code_symbol symbol,
                       struct buffer *bytes)
{
    (void)code;
    (void)symbol;
    (void)bytes;
    return false;
}
struct code_position machine_code_position(struct machine_code *code, uint64_t address,
                                           struct code_position function)
{
    (void)code;
    (void)address;
    return function;
}
