#include "loaders/formats/ark/text.h"

#include "model/base/number.h"

enum { LINES_TO_BID_ON = 20 };

bool ark_take_number(struct span *text, uint32_t *number)
{
    struct span rest = *text;
    uint64_t value;
    if (!parse_u64(span_take_digits(&rest), &value) || value > UINT32_MAX)
        return false;
    *number = (uint32_t)value;
    *text = rest;
    return true;
}

bool ark_take_id_and_count(struct span *text, struct ark_method *method)
{
    return ark_take_number(text, &method->id) && span_take_prefix(text, SPAN("/")) &&
           ark_take_number(text, &method->count);
}

bool ark_parse_checksum(struct span text, struct ark_method *method)
{
    bool has_prefix = span_take_prefix(&text, SPAN("0x"));
    uint64_t value;
    if (!parse_hex(text, &value) || value > (has_prefix ? UINT32_MAX : 0))
        return false;
    method->checksum = (uint32_t)value;
    method->has_checksum = true;
    return true;
}

bool ark_take_label(struct span *line, struct span label)
{
    struct span rest = *line;
    if (!span_take_prefix(&rest, label))
        return false;
    rest = span_trim_start(rest);
    if (!span_take_prefix(&rest, SPAN(":")))
        return false;
    *line = span_trim_start(rest);
    return true;
}

unsigned ark_version_of_line(struct span line)
{
    uint32_t version;
    return ark_take_label(&line, SPAN("Profiler Version")) &&
                   span_take_prefix(&line, SPAN("0.0.0.")) && ark_take_number(&line, &version) &&
                   !line.size
               ? version
               : 0;
}

bool ark_head_has_line(struct head head, bool (*test)(struct span line))
{
    struct span line;
    for (int count = 0; count < LINES_TO_BID_ON && head_take_line(&head, &line); count++)
        if (test(span_trim(line)))
            return true;
    return false;
}
