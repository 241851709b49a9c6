#include "loaders/source_maps/url.h"

#include "model/base/source_file.h"

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool url_has_scheme(struct span url)
{
    size_t size = 0;
    while (size < url.size && (is_letter(url.data[size]) || is_digit(url.data[size]) ||
                               span_find(SPAN("+-."), url.data[size])))
        size++;
    return size && size < url.size && url.data[size] == ':' && is_letter(url.data[0]);
}

struct span url_without_query(struct span url)
{
    const char *parameters = span_search(url, SPAN("//&")); /* React Native's form of "?" */
    if (parameters)
        url = span_between(url.data, parameters);
    struct span before_fragment = span_take_until(&url, '#');
    return span_take_until(&before_fragment, '?');
}

static void add_steps(struct buffer *path, struct span steps)
{
    while (steps.size) {
        struct span step = span_take_until(&steps, '/');
        if (span_equal(step, SPAN(".."))) {
            const char *slash = span_find_last(buffer_span(path), '/');
            path->size = slash ? (size_t)(slash - path->data) : 0;
        } else if (step.size && !span_equal(step, SPAN("."))) {
            buffer_add_char(path, '/');
            buffer_add(path, step);
        }
    }
}

char *url_resolve(struct span url, const char *base)
{
    if (url_has_scheme(url))
        return span_copy(url);
    struct buffer decoded = {0}, path = {0};
    if (!span_starts_with(url, SPAN("/"))) {
        add_steps(&path, span_of(base));
        add_steps(&path, SPAN(".."));
    }
    percent_decode(&decoded, url);
    add_steps(&path, buffer_span(&decoded));
    buffer_free(&decoded);
    return buffer_release(&path);
}
