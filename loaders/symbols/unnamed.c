#include "loaders/symbols/unnamed.h"

#include "model/base/number.h"

static bool is_jit_module(struct span module)
{
    struct span name = span_base_name(module);
    return ((span_take_prefix(&name, SPAN("perf-")) && span_take_suffix(&name, SPAN(".map"))) ||
            (span_take_prefix(&name, SPAN("jitted-")) && span_take_suffix(&name, SPAN(".so")))) &&
           span_is_digits(span_take_until(&name, '-'));
}

struct span stable_module_name(struct span path)
{
    span_take_suffix(&path, SPAN(" (deleted)"));
    return is_jit_module(path) ? SPAN(JIT_NAME) : path;
}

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
