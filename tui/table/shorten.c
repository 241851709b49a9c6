#include "tui/table/shorten.h"

#include <ctype.h>
#include <stdint.h>

#include "model/base/memory.h"
#include "model/base/text.h"

#define ALL_LEVELS UINT32_MAX

enum { LEAST_CLASS_WIDTH = 4, LEAST_WIDTH_WITH_TAIL = 12 };

enum kept_arguments { ALL_ARGUMENTS, NO_USUAL_DEFAULTS, FIRST_ARGUMENT };

/* What one attempt leaves out, besides parameters and as many outer scopes as it must. */
struct cut {
    bool inner_scopes;        /* "std::" within template arguments */
    uint32_t template_levels; /* how many are kept */
    enum kept_arguments arguments;
};

/* From the mildest on. Template arguments go late: they alone tell two instances apart. */
static const struct cut cuts[] = {
    {false, ALL_LEVELS, ALL_ARGUMENTS},    {false, ALL_LEVELS, NO_USUAL_DEFAULTS},
    {true, ALL_LEVELS, NO_USUAL_DEFAULTS}, {true, 2, NO_USUAL_DEFAULTS},
    {true, 1, NO_USUAL_DEFAULTS},          {true, 1, FIRST_ARGUMENT},
};

struct pruner {
    struct cut cut;
    const char *ellipsis;
    struct buffer out;
    uint32_t level;       /* of brackets */
    uint32_t cut_from;    /* the level at which text is being left out, or 0 */
    size_t word;          /* where in `out` the current qualified name starts */
    ARRAY(size_t) scopes; /* where each part of the outermost name starts */
};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

/* The length of "operator<<", "operator()", "->" and the like, whose brackets pair with none. */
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
        buffer_add(&pruner->out, text);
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
    if (pruner->level && pruner->cut.inner_scopes && pruner->word < pruner->out.size) {
        pruner->out.size = pruner->word;
        return;
    }
    keep(pruner, separator);
    pruner->word = pruner->out.size;
    if (!pruner->level)
        array_push(&pruner->scopes, pruner->out.size);
}

static size_t separator_size(struct span text, char before)
{
    if (span_starts_with(text, SPAN("::")) || span_starts_with(text, SPAN(":.")))
        return 2;
    /* PHP's namespaces have capitals, which an escape such as \x1b has not. */
    if (text.data[0] == '\\')
        return text.size > 1 && isupper((unsigned char)text.data[1]);
    if (text.data[0] != '/' && text.data[0] != '.')
        return 0;
    /* A compiler's suffix, as in "parse.cold" or "parse.isra.0", is not the function's name. */
    static const char *const suffixes[] = {".cold", ".constprop", ".isra",
                                           ".llvm", ".lto_priv",  ".part"};
    struct span rest = span_skip(span_first(text, sizeof ".constprop."), 1);
    struct span word = span_first(text, 1 + span_take_until(&rest, '.').size);
    for (size_t i = 0; i < ARRAY_LEN(suffixes); i++)
        if (span_equal(word, span_of(suffixes[i])))
            return 0;
    return text.size > 1 && (is_word_character(before) || before == ')') && !is_digit(text.data[1]);
}

/* Whether to leave out the template arguments from this one on. */
static bool ends_arguments(enum kept_arguments kept, struct span argument)
{
    static const char *const defaults[] = {"allocator<", "char_traits<", "default_delete<", "hash<",
                                           "less<"};
    if (kept != NO_USUAL_DEFAULTS)
        return kept == FIRST_ARGUMENT;
    if (!span_take_prefix(&argument, SPAN(" std::")))
        return false;
    span_take_prefix(&argument, SPAN("__1::"));
    for (size_t i = 0; i < ARRAY_LEN(defaults); i++)
        if (span_starts_with(argument, span_of(defaults[i])))
            return true;
    return false;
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
        if (c == ',' && pruner->level && ends_arguments(pruner->cut.arguments, span_skip(text, 1)))
            leave_out_rest_of_level(pruner);
    }
    if (!is_word_character(c))
        pruner->word = pruner->out.size;
    return MAX(size, 1);
}

static void prune(struct pruner *pruner, struct span name, struct cut cut)
{
    pruner->cut = cut;
    pruner->out.size = pruner->word = pruner->scopes.count = pruner->level = pruner->cut_from = 0;
    array_push(&pruner->scopes, 0);
    for (size_t at = 0; at < name.size;)
        at += take_token(pruner, span_skip(name, at), (char)(at ? name.data[at - 1] : 0));
    /* Brackets that do not pair up are not what they seemed. */
    if (pruner->level) {
        pruner->out.size = 0;
        pruner->scopes.count = 1;
        buffer_add(&pruner->out, name);
    }
}

/* The last `count` parts of the name. */
static struct span last_parts(const struct pruner *pruner, size_t count)
{
    size_t first = pruner->scopes.count - MIN(count, pruner->scopes.count);
    return span_skip(buffer_span(&pruner->out), pruner->scopes.items[first]);
}

/* Adds the name less some outer scopes, if at least its last two parts fit. */
static bool add_if_it_fits(struct buffer *out, const struct pruner *pruner, size_t width)
{
    struct span name = buffer_span(&pruner->out);
    size_t mark = text_width(span_of(pruner->ellipsis));
    if (text_width(name) <= width) {
        buffer_add(out, name);
        return true;
    }
    struct span room = text_tail(name, width - MIN(width, mark));
    size_t count = 0;
    while (count < pruner->scopes.count && last_parts(pruner, count + 1).size <= room.size)
        count++;
    if (count < 2)
        return false;
    buffer_add_text(out, pruner->ellipsis);
    buffer_add(out, last_parts(pruner, count));
    return true;
}

static void add_ends(struct buffer *out, struct span text, size_t width, size_t tail_width,
                     const char *ellipsis)
{
    size_t mark = text_width(span_of(ellipsis));
    if (text_width(text) <= width || width <= 2 * mark + tail_width) {
        buffer_add(out, text_head(text, width));
        return;
    }
    buffer_add(out, text_head(text, width - mark - tail_width));
    buffer_add_text(out, ellipsis);
    buffer_add(out, text_tail(text, tail_width));
}

/* The class gives way to the function, and the middle of that to its ends. */
static void add_what_fits(struct buffer *out, const struct pruner *pruner, size_t width)
{
    struct span function = last_parts(pruner, 1);
    size_t own = text_width(function), mark = text_width(span_of(pruner->ellipsis));
    if (function.size && pruner->scopes.count > 1 && own + 2 * mark + LEAST_CLASS_WIDTH <= width)
        add_ends(out, last_parts(pruner, 2), width, MAX(own, (width + own) / 2 - mark - 1),
                 pruner->ellipsis);
    else
        add_ends(out, function.size ? function : buffer_span(&pruner->out), width,
                 width < LEAST_WIDTH_WITH_TAIL ? 0 : width / 3, pruner->ellipsis);
}

void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis)
{
    if (text_width(name) <= width) {
        buffer_add(out, name);
        return;
    }
    struct pruner pruner = {.ellipsis = ellipsis};
    bool fits = false;
    for (size_t i = 0; i < ARRAY_LEN(cuts) && !fits; i++) {
        prune(&pruner, name, cuts[i]);
        fits = add_if_it_fits(out, &pruner, width);
    }
    if (!fits)
        add_what_fits(out, &pruner, width);
    buffer_free(&pruner.out);
    array_free(&pruner.scopes);
}
