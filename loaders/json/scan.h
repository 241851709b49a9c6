/* Finds where JSON values end by strings and brackets alone, in text that arrives piece by piece.
 */
#pragma once

#include <stdint.h>

#include "model/base/span.h"

/* All zeros is the start of a text, outside any value. */
struct json_scan {
    size_t at; /* one past the end of the text if that ends in a backslash */
    int32_t depth;
    bool in_string;
};

enum scan_goal {
    SCAN_TO_CLOSER,   /* the bracket that closes the container in which the scan began */
    SCAN_TO_COMMA,    /* that, or a comma between the items of that container */
    SCAN_TO_LAST_BYTE /* of the string, array or object at which the scan began */
};

enum scan_result { SCAN_FOUND, SCAN_RAN_OUT, SCAN_TOO_DEEP };

/* Moves on to the goal, or to the end of the text. */
enum scan_result json_scan(struct json_scan *scan, struct span text, enum scan_goal goal);

static inline bool json_is_space(char c)
{
    return is_blank(c) || c == '\n';
}

static inline struct span json_trim_start(struct span text)
{
    while (text.size && json_is_space(text.data[0]))
        text = span_skip(text, 1);
    return text;
}

static inline struct span json_trim_end(struct span text)
{
    while (text.size && json_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}
