#include "loaders/syntax/folded_line.h"

#include "model/base/number.h"
#include "model/metric.h"
#include <ctype.h>

bool folded_holds_data(struct span line)
{
    return line.size && line.data[0] != '#';
}

/* awk and Go write large numbers as "1e+06". */
static bool has_exponent(struct span word)
{
    const char *mark = span_find(word, 'e') ? span_find(word, 'e') : span_find(word, 'E');
    struct span power = mark ? span_between(mark + 1, span_end(word)) : SPAN("");
    return (span_take_prefix(&power, SPAN("+")) || span_take_prefix(&power, SPAN("-")) ||
            power.size < 3) &&
           span_is_digits(power) && parse_decimal(span_between(word.data, mark), 0, &(int64_t){0});
}

static enum weight_form form_with_exponent(struct span word)
{
    if (!has_exponent(word))
        return WEIGHT_NONE;
    int64_t scaled;
    return parse_decimal(word, METRIC_FRACTION_DIGITS, &scaled) && scaled % METRIC_FRACTION_SCALE
               ? WEIGHT_FRACTION
               : WEIGHT_WHOLE;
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
            return form_with_exponent(word);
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

/* The JVM ends a class with a semicolon: "Lapp/Db;::run" and "Lapp/Db;.run(Lapp/Row;)V". */
static bool ends_java_class(struct span before, char next)
{
    return span_starts_with(before, SPAN("L")) && !span_find(before, ':') &&
           (next == ':' || (next == '.' && span_find(before, '/')));
}

/* Rust writes array types as "[T; N]". Nothing escapes such semicolons. */
static const char *find_frame_end(struct span stack, const char *end)
{
    size_t open_brackets = 0, open_parentheses = 0;
    bool is_java = false;
    for (const char *counted = stack.data; end && end + 1 < span_end(stack);
         end = span_find(span_between(end + 1, span_end(stack)), ';')) {
        bool ends_class =
            counted == stack.data && ends_java_class(span_between(stack.data, end), end[1]);
        for (; counted < end; counted++) {
            open_brackets += *counted == '[';
            open_brackets -= *counted == ']' && open_brackets;
            open_parentheses += *counted == '(';
            open_parentheses -= *counted == ')' && open_parentheses;
        }
        is_java |= ends_class;
        if (!ends_class && !(is_java && open_parentheses) && !(open_brackets && end[1] == ' '))
            break;
    }
    return end;
}

struct span folded_take_frame(struct span *stack)
{
    const char *end = span_find(*stack, ';');
    if (end && end + 1 < span_end(*stack) && (end[1] == ' ' || end[1] == ':' || end[1] == '.'))
        end = find_frame_end(*stack, end);
    struct span frame = end ? span_between(stack->data, end) : *stack;
    *stack = span_skip(*stack, frame.size + 1);
    return frame;
}

static bool parse_place(struct span place, struct span separator, struct function_spec *function,
                        struct site_spec *site)
{
    struct span file = place;
    while (file.size && is_digit(file.data[file.size - 1]))
        file.size--;
    uint64_t line;
    if (!parse_u64(span_skip(place, file.size), &line) || line > UINT32_MAX ||
        !span_take_suffix(&file, separator) || !file.size)
        return false;
    function->file = file;
    site->line = (uint32_t)line;
    return true;
}

static bool parse_location(struct span text, struct function_spec *function, struct site_spec *site)
{
    /* The file may hold parentheses too. */
    const char *open = span_take_suffix(&text, SPAN(")")) ? span_find_unclosed(text) : NULL;
    if (!open || open < text.data + 2 || open[-1] != ' ' ||
        !parse_place(span_between(open + 1, span_end(text)), SPAN(":"), function, site))
        return false;
    function->name = span_between(text.data, open - 1);
    return true;
}

static bool parse_ruby_location(struct span text, struct function_spec *function,
                                struct site_spec *site)
{
    const char *dash = span_search(text, SPAN(" - "));
    if (!dash || dash == text.data)
        return false;
    struct span place = span_between(dash + strlen(" - "), span_end(text));
    if (!parse_place(place, SPAN(":"), function, site) &&
        !parse_place(place, SPAN(" line "), function, site))
        return false;
    function->name = span_between(text.data, dash);
    return true;
}

static bool could_be_symbol(struct span text)
{
    return isalpha((unsigned char)text.data[0]) || span_find(SPAN("_<("), text.data[0]);
}

static void parse_offset(struct span text, struct function_spec *function, struct site_spec *site)
{
    const char *plus = span_find_last(text, '+');
    if (!plus || plus == text.data || plus[-1] == '+' || plus[-1] == ' ')
        return;
    struct span digits = span_between(plus, span_end(text));
    uint64_t offset;
    if (span_take_prefix(&digits, SPAN("+0x"))
            ? parse_hex(digits, &offset)
            : could_be_symbol(text) && parse_u64(span_skip(digits, 1), &offset)) {
        function->name = span_between(text.data, plus);
        *site = (struct site_spec){.offset = offset, .has_offset = true};
    }
}

void folded_parse_frame(struct span text, struct function_spec *function, struct site_spec *site)
{
    *function = (struct function_spec){.name = text};
    *site = (struct site_spec){0};
    if (!parse_location(text, function, site) && !parse_ruby_location(text, function, site))
        parse_offset(text, function, site);
    site->spelling = span_skip(text, function->name.size);
}
