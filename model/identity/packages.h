/* The library that a function belongs to, as its language has it. */
#pragma once

#include "model/symbols.h"

/* The Java, Go, Python or npm package, the Rust crate, or the outermost namespace of C++, PHP or
 * Ruby. It is a part of the function's name or file, and empty if there is none. */
struct span package_of(const struct function_spec *function);
