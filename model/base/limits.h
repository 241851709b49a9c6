/* What ncprof refuses to go beyond. docs/limits.md states the same figures. */
#pragma once

#include <stdint.h>

#define LIMIT_RECORD_MIB 64
#define LIMIT_RECORD_BYTES ((size_t)LIMIT_RECORD_MIB << 20)
#define LIMIT_COMPANION_MIB 512 /* a source map, its script, or samply's symbols */
#define LIMIT_STACK_DEPTH 1000000
#define LIMIT_NODES ((uint32_t)1 << 31)
#define LIMIT_SAMPLES ((uint32_t)1 << 31)
#define LIMIT_EXPORTED_FRAMES ((uint64_t)1 << 31) /* no protobuf may have more bytes */
#define LIMIT_JSON_DEPTH 200000
#define LIMIT_METRICS 256
#define LIMIT_CONFIG_BYTES ((size_t)1 << 20)
#define LIMIT_CONFIG_DEPTH 32
