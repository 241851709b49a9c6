/* What to call code that has no symbol. */
#pragma once

#include "model/base/buffer.h"

/* "[libz.so]" for "/usr/lib/libz.so"; "[vdso]" stays as it is. The name may live in `scratch`. */
struct span name_after_module(struct span module, struct buffer *scratch);
