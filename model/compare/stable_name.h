/* Function names without the parts that a compiler or a runtime makes up anew each time. */
#pragma once

#include "model/base/buffer.h"

/* Less a run's address, as in "$$Lambda$12/0x00007f3c.run". The result may live in `scratch`. */
struct span name_across_runs(struct span name, struct buffer *scratch);

/* Also less what a rebuild changes: ".llvm.123", ".isra.0", the number of a lambda, a Rust hash. */
struct span name_across_builds(struct span name, struct buffer *scratch);
