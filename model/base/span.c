#include "model/base/span.h"

#include "model/base/memory.h"

struct span span_take_until(struct span *span, char separator)
{
    const char *found = span_find(*span, separator);
    struct span taken = found ? span_between(span->data, found) : *span;
    *span = span_skip(*span, taken.size + 1);
    return taken;
}

struct span span_take_last_word(struct span *span)
{
    struct span rest = span_trim_end(*span);
    size_t start = rest.size;
    while (start && !is_blank(rest.data[start - 1]))
        start--;
    *span = span_first(rest, start);
    return span_skip(rest, start);
}

const char *span_find_unclosed(struct span span)
{
    size_t depth = 1;
    for (size_t i = span.size; i--;) {
        depth += span.data[i] == ')';
        if (span.data[i] == '(' && !--depth)
            return span.data + i;
    }
    return NULL;
}

int span_compare(struct span a, struct span b)
{
    size_t shared = MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : COMPARE(a.size, b.size);
}

size_t span_common_prefix(struct span a, struct span b)
{
    static const size_t strides[] = {256, 32, 8, 1};
    size_t limit = MIN(a.size, b.size);
    size_t same = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < ARRAY_LEN(strides); i++)
        while (same + strides[i] <= limit && memcmp(a.data + same, b.data + same, strides[i]) == 0)
            same += strides[i];
    return same;
}

struct span span_base_name(struct span path)
{
    size_t start = path.size;
    while (start && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    return span_skip(path, start);
}

char *span_copy(struct span span)
{
    char *copy = xmalloc(span.size + 1, 1);
    if (span.size)
        memcpy(copy, span.data, span.size);
    copy[span.size] = '\0';
    return copy;
}
