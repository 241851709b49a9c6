/* What the fuzzer runs, and what the tests run again on everything that it has found. */
#pragma once

#include "model/base/span.h"

/* `target` is a loader's name, "any" to go by content, or "config". Aborts on a broken promise. */
void fuzz_one(const char *target, struct span bytes);
