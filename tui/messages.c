#include "tui/messages.h"

#include <stdio.h>

#include "model/base/text.h"

static void print_line(const char *label, struct span text)
{
    struct buffer safe = {0};
    text_add_safe(&safe, text);
    fprintf(stderr, "ncprof: %s%s\n", label, buffer_text(&safe));
    buffer_free(&safe);
}

enum exit_status message_error(const struct error *error)
{
    struct buffer text = {0};
    error_describe(error, &text);
    print_line("", buffer_span(&text));
    buffer_free(&text);
    return STATUS_ERROR;
}

void message_warnings(struct span lines)
{
    while (lines.size)
        print_line("warning: ", span_take_until(&lines, '\n'));
}

enum exit_status message_origin(const struct origin *origin)
{
    for (size_t i = 0; i < origin->warnings.count; i++)
        print_line("warning: ", span_of(origin->warnings.items[i]));
    if (!origin->incomplete)
        return STATUS_OK;
    print_line("incomplete: ", span_of(origin->incomplete));
    return STATUS_INCOMPLETE;
}
