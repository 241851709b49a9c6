/* What to do with the formats that come in several forms. */
#pragma once

#include "model/base/error.h"

#define STACKPROF_ADVICE                                                                           \
    "if it was recorded with 'raw: true', open it with 'stackprof --stackcollapse FILE | ncprof'"
#define TICK_LOG_ADVICE "no converter is known; record with 'node --cpu-prof' instead"
#define GHC_ADVICE                                                                                 \
    "record with '+RTS -p', and open PROGRAM.prof with 'inferno-collapse-ghcprof FILE | ncprof'"

/* Names a format that is not read, says what to do with it, and returns false. */
static inline bool foreign_refuse(struct error *error, const char *name, const char *advice)
{
    return error_set(error, "this is %s, which ncprof does not read: %s", name, advice);
}
