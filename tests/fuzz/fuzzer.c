/* libFuzzer's entry point. FUZZ_TARGET names the target. */
#include <stdint.h>
#include <stdlib.h>

#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ_TARGET");
    fuzz_one(target ? target : "any", (struct span){(const char *)data, size});
    return 0;
}
