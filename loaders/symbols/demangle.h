/* Readable names for C++ and Rust symbols. */
#pragma once

#include "model/base/buffer.h"

/* The demangled name, which lives in `scratch`; or the name itself if it is not mangled, is too
 * long to demangle, or ncprof was built without libiberty. A suffix such as "@plt" is kept. */
struct span demangle(struct span name, struct buffer *scratch);
