/* The members of a trace that are read. */
#pragma once

#include "loaders/formats/v8/profile.h"

enum trace_key {
    TRACE_NAME = V8_KEY_COUNT,
    TRACE_PHASE,
    TRACE_TIME,
    TRACE_DURATION,
    TRACE_THREAD_DURATION,
    TRACE_PID,
    TRACE_TID,
    TRACE_ARGS,
    TRACE_DETAIL,
    TRACE_AVERAGE,
    TRACE_DATA,
    TRACE_CPU_PROFILE,
    TRACE_EVENTS,
    TRACE_START_TIME,
    TRACE_CATEGORY,
    TRACE_SCOPE,
    TRACE_SCOPED_ID,
    TRACE_LOCAL_ID,
    TRACE_GLOBAL_ID,
};
