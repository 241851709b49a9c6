#include "tui/table/shorten.h"

#include <ctype.h>
#include <stdint.h>

#include "model/base/memory.h"
#include "model/base/text.h"

#define ALL_LEVELS UINT32_MAX

/* What one attempt leaves out, besides parameters. */
struct cut {
    bool inner_scopes;        /* "std::" within template arguments */
    uint32_t template_levels; /* how many are kept */
    bool later_arguments;     /* all but the first of each template */
    bool outer_scopes;        /* all but the class and the function */
};

/* From the mildest on. Template arguments go last, since they alone tell two instances apart. */
static const struct cut cuts[] = {
    {false, ALL_LEVELS, false, false},
    {true, ALL_LEVELS, false, false},
    {true, ALL_LEVELS, false, true},
    {true, 2, false, true},
    {true, 1, false, true},
    {true, 1, true, true},
};

struct pruner {
    struct cut cut;
    const char *ellipsis;
    struct buffer *out;
    uint32_t level;    /* of brackets */
    uint32_t cut_from; /* the level at which text is being left out, or 0 */
    size_t word;       /* where in `out` the current qualified name starts */
    size_t scopes[2];  /* where the last two parts of the outermost name start */
};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

/* The length of "operator<<", "operator()", "->" and their like, whose brackets pair with nothing.
 */
static size_t operator_size(struct span text)
{
    struct span rest = text;
    if (span_starts_with(text, SPAN("->")))
        return 2;
    if (!span_take_prefix(&rest, SPAN("operator")))
        return 0;
    if (!span_take_prefix(&rest, SPAN("()")))
        while (rest.size && strchr("<>=-", rest.data[0]))
            rest = span_skip(rest, 1);
    return text.size - rest.size;
}

static void keep(struct pruner *pruner, struct span text)
{
    if (!pruner->cut_from)
        buffer_add(pruner->out, text);
}

static void leave_out_rest_of_level(struct pruner *pruner)
{
    keep(pruner, span_of(pruner->ellipsis));
    pruner->cut_from = pruner->cut_from ? pruner->cut_from : pruner->level;
}

static void open_bracket(struct pruner *pruner, struct span text, char before)
{
    keep(pruner, span_first(text, 1));
    pruner->level++;
    /* Only after a name do parentheses hold parameters: not in Go's "pkg.(*T).Method". */
    bool holds_parameters = text.data[0] == '(' && !span_starts_with(text, SPAN("()")) &&
                            (is_word_character(before) || (before && strchr(">)]=<", before)));
    if (holds_parameters || (text.data[0] == '<' && pruner->level > pruner->cut.template_levels))
        leave_out_rest_of_level(pruner);
}

static void end_scope(struct pruner *pruner, struct span separator)
{
    if (pruner->cut_from)
        return;
    if (pruner->level && pruner->cut.inner_scopes && pruner->word < pruner->out->size) {
        pruner->out->size = pruner->word;
        return;
    }
    keep(pruner, separator);
    if (pruner->level) {
        pruner->word = pruner->out->size;
        return;
    }
    pruner->scopes[0] = pruner->scopes[1];
    pruner->scopes[1] = pruner->out->size;
}

static size_t separator_size(struct span text, char before)
{
    if (span_starts_with(text, SPAN("::")))
        return 2;
    bool joins = text.size > 1 && is_word_character(before) && !is_digit(text.data[1]);
    return joins && (text.data[0] == '/' || text.data[0] == '.');
}

/* Returns how many bytes it took. */
static size_t take_token(struct pruner *pruner, struct span text, char before)
{
    char c = text.data[0];
    size_t size = separator_size(text, before);
    if (size) {
        end_scope(pruner, span_first(text, size));
        return size;
    }
    size = operator_size(text);
    if (!size && (c == '<' || c == '(')) {
        open_bracket(pruner, text, before);
    } else if (!size && (c == '>' || c == ')') && pruner->level) {
        pruner->cut_from = pruner->cut_from == pruner->level ? 0 : pruner->cut_from;
        pruner->level--;
        keep(pruner, span_first(text, 1));
    } else if (!span_starts_with(text, SPAN(" >"))) {
        keep(pruner, span_first(text, MAX(size, 1)));
        if (c == ',' && pruner->level && pruner->cut.later_arguments)
            leave_out_rest_of_level(pruner);
    }
    if (!is_word_character(c))
        pruner->word = pruner->out->size;
    return MAX(size, 1);
}

static struct span prune(struct buffer *scratch, struct span name, struct cut cut,
                         const char *ellipsis)
{
    scratch->size = 0;
    struct pruner pruner = {cut, ellipsis, scratch};
    for (size_t at = 0; at < name.size;)
        at += take_token(&pruner, span_skip(name, at), (char)(at ? name.data[at - 1] : 0));
    /* Brackets that do not pair up are not what they seemed. */
    if (pruner.level)
        return name;
    size_t start = cut.outer_scopes ? pruner.scopes[0] : 0, mark = strlen(ellipsis);
    if (start <= mark)
        return buffer_span(scratch);
    memcpy(scratch->data + start - mark, ellipsis, mark);
    return span_skip(buffer_span(scratch), start - mark);
}

static void add_without_middle(struct buffer *out, struct span name, size_t width,
                               const char *ellipsis)
{
    size_t mark = text_width(span_of(ellipsis));
    if (width > 2 * mark)
        span_take_prefix(&name, text_width(name) > width ? span_of(ellipsis) : SPAN(""));
    if (text_width(name) <= width || width <= mark) {
        buffer_add(out, text_head(name, width));
        return;
    }
    size_t head = (width - mark) / 2;
    buffer_add(out, text_head(name, head));
    buffer_add_text(out, ellipsis);
    buffer_add(out, text_tail(name, width - mark - head));
}

void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis)
{
    struct buffer scratch = {0};
    struct span shortened = name;
    for (size_t i = 0; i < ARRAY_LEN(cuts) && text_width(shortened) > width; i++)
        shortened = prune(&scratch, name, cuts[i], ellipsis);
    add_without_middle(out, shortened, width, ellipsis);
    buffer_free(&scratch);
}
