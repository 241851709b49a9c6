#include "loaders/json/scan.h"

#include "model/base/limits.h"

static const int32_t depth_steps[256] = {['['] = 1, ['{'] = 1, [']'] = -1, ['}'] = -1};
static const int32_t quote_masks[256] = {['"'] = -1};

/* Every byte of a file comes through here, so no branch is taken on an ordinary one. */
__attribute__((always_inline)) static inline enum scan_result
scan_to(struct json_scan *scan, struct span text, enum scan_goal goal)
{
    size_t at = scan->at;
    int32_t depth = scan->depth, outside = scan->in_string ? 0 : -1;
    for (; at < text.size; at++) {
        uint8_t byte = (uint8_t)text.data[at];
        if (__builtin_expect(byte == '\\', false)) {
            at++;
            continue;
        }
        outside ^= quote_masks[byte];
        depth += depth_steps[byte] & outside;
        if ((uint32_t)depth > LIMIT_JSON_DEPTH)
            break;
        if (goal != SCAN_TO_CLOSER && !depth && outside &&
            (goal == SCAN_TO_LAST_BYTE || byte == ','))
            break;
    }
    *scan = (struct json_scan){at, depth, !outside};
    if (depth > LIMIT_JSON_DEPTH)
        return SCAN_TOO_DEEP;
    return at < text.size ? SCAN_FOUND : SCAN_RAN_OUT;
}

enum scan_result json_scan(struct json_scan *scan, struct span text, enum scan_goal goal)
{
    return goal == SCAN_TO_CLOSER ? scan_to(scan, text, SCAN_TO_CLOSER) : scan_to(scan, text, goal);
}
