#include "loaders/symbols/unnamed.h"

struct span name_after_module(struct span module, struct buffer *scratch)
{
    if (span_starts_with(module, SPAN("[")))
        return module;
    scratch->size = 0;
    buffer_add_char(scratch, '[');
    buffer_add(scratch, span_base_name(module));
    buffer_add_char(scratch, ']');
    return buffer_span(scratch);
}
