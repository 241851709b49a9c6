/* What to call a module, and code in it that has no symbol. */
#pragma once

#include "model/base/buffer.h"

#define JIT_NAME "[jit]"

/* The name that a module has in every process and run: without " (deleted)", and JIT_NAME for the
 * files of generated code, which are named after a process id. */
struct span stable_module_name(struct span path);

/* "[libz.so]" for "/usr/lib/libz.so"; "[vdso]" stays as it is. The name may live in `scratch`. */
struct span name_after_module(struct span module, struct buffer *scratch);
