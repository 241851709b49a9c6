#include "loaders/syntax/ark_names.h"

struct span ark_source_name(struct span name)
{
    if (name.size > 2 && name.data[0] == '&' && span_take_suffix(&name, SPAN("&")))
        return span_skip(name, 1);
    if (name.size < 2 || name.data[0] != '#' || !strchr("*~&=<>%", name.data[1]))
        return name;
    const char *mark = span_find_last(name, '#');
    if (mark == name.data)
        return name;
    return mark + 1 == span_end(name) ? SPAN("(anonymous)")
                                      : span_between(mark + 1, span_end(name));
}
