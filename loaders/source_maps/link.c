#include "loaders/source_maps/link.h"

#include "loaders/source_maps/base64.h"
#include "model/base/source_file.h"

#define MARK SPAN("sourceMappingURL=")

static bool ends_with_comment_start(struct span text)
{
    text = span_trim_end(text);
    return span_ends_with(text, SPAN("//#")) || span_ends_with(text, SPAN("//@"));
}

/* A bundler has such comments in its own string literals. There a quote follows the URL. */
struct span link_find(struct span script)
{
    struct span found = SPAN(""), rest = script;
    for (const char *mark; (mark = span_search(rest, MARK));) {
        bool is_comment = ends_with_comment_start(span_between(rest.data, mark));
        rest = span_between(mark + MARK.size, span_end(rest));
        size_t size = 0;
        while (size < rest.size && !strchr("\"'` \t\r\n", rest.data[size]))
            size++;
        struct span url = span_first(rest, size);
        rest = span_trim_start(span_skip(rest, size));
        if (is_comment && (!rest.size || rest.data[0] == '\n'))
            found = url;
    }
    return found;
}

bool link_decode_data(struct span url, struct buffer *out, struct error *error)
{
    if (span_ends_with(span_take_until(&url, ','), SPAN(";base64")))
        return base64_decode(url, out) || error_set(error, "its data URL is not valid base64");
    percent_decode(out, url);
    return true;
}
