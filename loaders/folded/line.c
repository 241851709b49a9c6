#include "loaders/folded/line.h"

#include "model/base/number.h"

bool folded_holds_data(struct span line)
{
    return line.size && line.data[0] != '#';
}

static enum weight_form form_of(struct span word)
{
    if (!word.size || !is_digit(word.data[0]))
        return WEIGHT_NONE;
    size_t points = 0, commas = 0;
    bool fractional = false;
    for (size_t i = 0; i < word.size; i++) {
        char c = word.data[i];
        if (!is_digit(c) && c != '.' && c != ',')
            return WEIGHT_NONE;
        points += c == '.';
        commas += c == ',';
        fractional |= points && c > '0';
    }
    if (commas)
        return is_digit(word.data[word.size - 1]) ? WEIGHT_WITH_COMMA : WEIGHT_NONE;
    return points > 1 ? WEIGHT_NONE : fractional ? WEIGHT_FRACTION : WEIGHT_WHOLE;
}

struct weight folded_take_weight(struct span *line)
{
    struct span rest = *line;
    struct weight weight = {.text = span_take_last_word(&rest)};
    weight.form = rest.size ? form_of(weight.text) : WEIGHT_NONE;
    if (weight.form != WEIGHT_NONE)
        *line = rest;
    return weight;
}

/* Rust writes array types as "[T; N]", and nothing escapes that semicolon. */
struct span folded_take_frame(struct span *stack)
{
    const char *end = span_find(*stack, ';');
    const char *counted = stack->data;
    size_t open_brackets = 0;
    while (end && end + 1 < span_end(*stack) && end[1] == ' ') {
        for (; counted < end; counted++) {
            open_brackets += *counted == '[';
            open_brackets -= *counted == ']' && open_brackets;
        }
        if (!open_brackets)
            break;
        end = span_find(span_between(end + 1, span_end(*stack)), ';');
    }
    struct span frame = end ? span_between(stack->data, end) : *stack;
    *stack = span_skip(*stack, frame.size + 1);
    return frame;
}

static bool parse_location(struct span text, struct function_spec *function, struct site_spec *site)
{
    /* The file may hold parentheses too. */
    const char *open = span_take_suffix(&text, SPAN(")")) ? span_find_unclosed(text) : NULL;
    if (!open || open < text.data + 2 || open[-1] != ' ')
        return false;
    struct span inside = span_between(open + 1, span_end(text));
    const char *colon = span_find_last(inside, ':');
    uint64_t line;
    if (!colon || colon == inside.data ||
        !parse_u64(span_between(colon + 1, span_end(inside)), &line) || line > UINT32_MAX)
        return false;
    function->name = span_between(text.data, open - 1);
    function->file = span_between(inside.data, colon);
    site->line = (uint32_t)line;
    return true;
}

static void parse_offset(struct span text, struct function_spec *function, struct site_spec *site)
{
    const char *plus = span_find_last(text, '+');
    if (!plus || plus == text.data)
        return;
    struct span digits = span_between(plus, span_end(text));
    uint64_t offset;
    if (span_take_prefix(&digits, SPAN("+0x")) && parse_hex(digits, &offset)) {
        function->name = span_between(text.data, plus);
        *site = (struct site_spec){.offset = offset, .has_offset = true};
    }
}

void folded_parse_frame(struct span text, struct function_spec *function, struct site_spec *site)
{
    *function = (struct function_spec){.name = text};
    *site = (struct site_spec){0};
    if (!parse_location(text, function, site))
        parse_offset(text, function, site);
    site->spelling = span_skip(text, function->name.size);
}
