#include "tui/table/shorten.h"

#include "model/base/text.h"

void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis)
{
    size_t mark = text_width(span_of(ellipsis));
    if (text_width(name) <= width || width <= mark) {
        buffer_add(out, text_head(name, width));
        return;
    }
    size_t head = (width - mark) / 3;
    buffer_add(out, text_head(name, head));
    buffer_add_text(out, ellipsis);
    buffer_add(out, text_tail(name, width - mark - head));
}
