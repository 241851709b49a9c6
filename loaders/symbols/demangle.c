#include "loaders/symbols/demangle.h"

#ifdef WITH_SYMBOLS

#include <stdlib.h>

#define HAVE_DECL_BASENAME 1
#ifdef HAVE_LIBIBERTY_DEMANGLE_H
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

struct span demangle(struct span name, struct buffer *scratch)
{
    const char *at = span_find(name, '@');
    struct span symbol = at ? span_between(name.data, at) : name;
    struct span suffix = span_skip(name, symbol.size);
    if (span_starts_with(symbol, SPAN("__"))) /* macOS adds an underscore */
        symbol = span_skip(symbol, 1);
    if (!span_starts_with(symbol, SPAN("_Z")) && !span_starts_with(symbol, SPAN("_R")))
        return name;

    scratch->size = 0;
    buffer_add(scratch, symbol);
    char *readable = cplus_demangle(buffer_text(scratch), DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
    if (!readable)
        return name;
    scratch->size = 0;
    buffer_add_text(scratch, readable);
    buffer_add(scratch, suffix);
    free(readable);
    return buffer_span(scratch);
}

#else

struct span demangle(struct span name, struct buffer *scratch)
{
    (void)scratch;
    return name;
}

#endif
