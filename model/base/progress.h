/* How far long work has come, and a way to stop it. Any thread may read or write the fields.
 * Wherever a progress is taken, NULL means that nobody is watching. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct progress {
    _Atomic uint64_t bytes_read;
    _Atomic uint64_t bytes_expected; /* of the files opened so far; a pipe adds nothing */
    _Atomic bool cancelled;
};

#define CANCELLED_MESSAGE "cancelled"

static inline bool progress_cancelled(const struct progress *progress)
{
    return progress && progress->cancelled;
}
