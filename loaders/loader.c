#include "loaders/loader.h"

struct head load_head(struct load *load)
{
    struct span held = input_peek(load->input, HEAD_BYTES + 1);
    return (struct head){span_first(held, HEAD_BYTES),
                         held.size <= HEAD_BYTES && !input_broke_off(load->input)};
}

bool head_take_line(struct head *head, struct span *line)
{
    if (!head->bytes.size || (!head->is_whole && !span_find(head->bytes, '\n')))
        return false;
    *line = span_take_until(&head->bytes, '\n');
    span_take_suffix(line, SPAN("\r"));
    return true;
}

bool load_incomplete(struct load *load, struct position position, const char *format, ...)
{
    if (error_is_set(&load->damage))
        return true;
    va_list arguments;
    va_start(arguments, format);
    error_vat(&load->damage, position, format, arguments);
    va_end(arguments);
    return true;
}

void load_warn(struct load *load, const char *format, ...)
{
    struct buffer warning = {0};
    buffer_printf(&warning, "%s: ", load_display_name(load->path));
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&warning, format, arguments);
    va_end(arguments);
    origin_warn(builder_origin(load->builder), buffer_text(&warning));
    buffer_free(&warning);
}

void load_set_version(struct load *load, const char *format, ...)
{
    struct buffer version = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&version, format, arguments);
    va_end(arguments);
    struct origin *origin = builder_origin(load->builder);
    free(origin->version);
    origin->version = buffer_release(&version);
}

static void skip_line(struct skipped_lines *skipped, const struct input *input)
{
    if (!skipped->count++)
        skipped->first = input->line_number;
}

/* A file system leaves zeros in place of what a crash kept it from writing. */
void load_ignore_line(struct load *load, struct span line)
{
    if (load->input->line_unended && span_ends_with(line, SPAN("\0")))
        load_incomplete(load, at_line(load->input->line_number, 0),
                        "the text ends in NUL bytes, so it was not completely written");
    else
        skip_line(&load->ignored, load->input);
}

void load_lose_line(struct load *load)
{
    skip_line(&load->lost, load->input);
}

bool load_fail_building(struct load *load)
{
    load->error = *builder_failure(load->builder);
    load->error.position = at_line(load->input->line_number, 0);
    return false;
}
