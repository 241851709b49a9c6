#include "loaders/json/scan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "model/base/limits.h"

enum { BLOCK_BYTES = 64 };

static const int32_t depth_steps[256] = {['['] = 1, ['{'] = 1, [']'] = -1, ['}'] = -1};

static enum scan_result scan_bytes(struct json_scan *scan, struct span text, enum scan_goal goal)
{
    size_t at = scan->at;
    int32_t depth = scan->depth;
    bool in_string = scan->in_string;
    for (; at < text.size; at++) {
        char byte = text.data[at];
        if (byte == '\\') {
            at++;
            continue;
        }
        in_string ^= byte == '"';
        depth += in_string ? 0 : depth_steps[(uint8_t)byte];
        if (depth < 0 || depth > LIMIT_JSON_DEPTH)
            break;
        if (goal != SCAN_TO_CLOSER && !depth && !in_string &&
            (goal == SCAN_TO_LAST_BYTE || byte == ','))
            break;
    }
    *scan = (struct json_scan){at, depth, in_string};
    if (depth > LIMIT_JSON_DEPTH)
        return SCAN_TOO_DEEP;
    return at < text.size ? SCAN_FOUND : SCAN_RAN_OUT;
}

#ifdef __SSE2__

/* A bit for each byte of the block that is `wanted`, once the bits of `ignored` are set in it. */
static inline uint64_t find_in_block(const char *block, char wanted, char ignored)
{
    uint64_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_BYTES; i += sizeof(__m128i)) {
        __m128i bytes =
            _mm_or_si128(_mm_loadu_si128((const void *)(block + i)), _mm_set1_epi8(ignored));
        found |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted))) << i;
    }
    return found;
}

/* Passes a whole block, unless it has an escape or the depth in it falls below `least_depth`. */
static bool pass_block(struct json_scan *scan, const char *block, int32_t least_depth)
{
    enum { BRACE_BIT = '{' - '[' };
    int32_t depth = scan->depth;
    if (depth < least_depth || depth > LIMIT_JSON_DEPTH - BLOCK_BYTES ||
        find_in_block(block, '\\', 0))
        return false;
    uint64_t in_string = find_in_block(block, '"', 0) ^ scan->in_string;
#pragma GCC unroll 6
    for (int reach = 1; reach < BLOCK_BYTES; reach *= 2)
        in_string ^= in_string << reach;
    uint64_t brackets = find_in_block(block, '{', BRACE_BIT) | find_in_block(block, '}', BRACE_BIT);
    for (brackets &= ~in_string; brackets; brackets &= brackets - 1)
        if ((depth += depth_steps[(uint8_t)block[__builtin_ctzll(brackets)]]) < least_depth)
            return false;
    *scan = (struct json_scan){scan->at + BLOCK_BYTES, depth, in_string >> (BLOCK_BYTES - 1)};
    return true;
}

#endif

enum scan_result json_scan(struct json_scan *scan, struct span text, enum scan_goal goal)
{
    enum scan_result result = SCAN_RAN_OUT;
    while (result == SCAN_RAN_OUT && scan->at < text.size) {
#ifdef __SSE2__
        int32_t least_depth = goal == SCAN_TO_CLOSER ? 0 : 1;
        while (text.size - scan->at >= BLOCK_BYTES &&
               pass_block(scan, text.data + scan->at, least_depth)) {
        }
#endif
        result = scan_bytes(scan, span_first(text, scan->at + BLOCK_BYTES), goal);
    }
    return result;
}
