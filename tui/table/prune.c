#include "tui/table/prune.h"

#include <ctype.h>
#include <stdint.h>

#include "model/base/memory.h"

struct pruner {
    enum pruning pruning;
    const char *ellipsis;
    bool is_path;
    struct buffer *out;
    uint32_t level;       /* of brackets */
    uint32_t cut_from;    /* the level at which text is being left out, or 0 */
    bool drops_bracket;   /* that level's closing bracket goes too */
    bool is_in_impl;      /* within Rust's leading "<T as Trait>", of which only T is left */
    size_t word;          /* where in `out` the current qualified name starts */
    ARRAY(size_t) scopes; /* where each part of the outermost name starts */
};

/* The length of "operator<<", "operator()", "->" and the like, whose brackets pair with none. */
static size_t operator_size(struct span text)
{
    static const char *const signs[] = {"()", "<=>", "<<", ">>", "->", "<", ">", ""};
    struct span rest = text;
    if (span_starts_with(text, SPAN("->")))
        return 2;
    if (!span_take_prefix(&rest, SPAN("operator")))
        return 0;
    for (const char *const *sign = signs; !span_take_prefix(&rest, span_of(*sign));)
        sign++;
    return text.size - rest.size;
}

static void keep(struct pruner *pruner, struct span text)
{
    if (!pruner->cut_from)
        buffer_add(pruner->out, text);
}

static void leave_out_rest_of_level(struct pruner *pruner, bool with_brackets)
{
    if (pruner->cut_from)
        return;
    buffer_add_text(pruner->out, with_brackets ? "" : pruner->ellipsis);
    pruner->cut_from = pruner->level;
    pruner->drops_bracket = with_brackets;
}

static uint32_t template_levels(enum pruning pruning)
{
    return pruning < PRUNE_DEEP_ARGUMENTS ? UINT32_MAX : pruning == PRUNE_DEEP_ARGUMENTS ? 2 : 1;
}

/* Only after a name do brackets hold arguments: not in "pkg.(*T).Method" or "Cart.<init>". */
static void open_bracket(struct pruner *pruner, struct span text, char before)
{
    bool follows_name = is_name_character(before) || (before && strchr(">)]=<:+-", before)),
         is_template = text.data[0] == '<';
    pruner->level++;
    if (pruner->pruning >= PRUNE_BRACKETS && !before && is_template &&
        span_search(text, SPAN(">::"))) {
        pruner->is_in_impl = true;
    } else if (pruner->pruning >= PRUNE_BRACKETS && follows_name && before != ':') {
        leave_out_rest_of_level(pruner, true);
    } else {
        keep(pruner, span_first(text, 1));
        if (is_template ? pruner->level > template_levels(pruner->pruning)
                        : follows_name && before != ':' && !span_starts_with(text, SPAN("()")))
            leave_out_rest_of_level(pruner, false);
    }
}

static void close_bracket(struct pruner *pruner, struct span bracket)
{
    bool ends_cut = pruner->cut_from == pruner->level,
         is_dropped =
             (ends_cut && pruner->drops_bracket) || (pruner->is_in_impl && pruner->level == 1);
    pruner->cut_from = ends_cut ? 0 : pruner->cut_from;
    pruner->is_in_impl &= --pruner->level > 0;
    if (!is_dropped)
        keep(pruner, bracket);
}

static void end_scope(struct pruner *pruner, struct span separator)
{
    if (pruner->cut_from)
        return;
    if (pruner->level && pruner->pruning >= PRUNE_INNER_SCOPES && separator.data[0] == ':' &&
        pruner->word < pruner->out->size) {
        pruner->out->size = pruner->word;
        return;
    }
    keep(pruner, separator);
    pruner->word = pruner->out->size;
    if (!pruner->level)
        array_push(&pruner->scopes, pruner->out->size);
}

static bool is_file_ending(struct span text)
{
    static const char *const endings[] = {".c",  ".cc",  ".cold", ".cpp", ".go",
                                          ".h",  ".hpp", ".java", ".js",  ".php",
                                          ".py", ".rb",  ".rs",   ".so",  ".ts"};
    size_t size = 1;
    while (size < text.size && is_name_character(text.data[size]))
        size++;
    for (size_t i = 0; i < ARRAY_LEN(endings); i++)
        if (span_equal(span_first(text, size), span_of(endings[i])))
            return true;
    return false;
}

static size_t separator_size(const struct pruner *pruner, struct span text, char before)
{
    if (span_starts_with(text, SPAN("::")) || span_starts_with(text, SPAN(":.")) ||
        (!pruner->level && span_starts_with(text, SPAN(": "))))
        return 2;
    if (text.size < 2)
        return 0;
    bool is_before_capital = isupper((unsigned char)text.data[1]);
    switch (text.data[0]) {
    case '\\': /* PHP's namespaces have capitals, which an escape such as \x1b has not */
        return is_before_capital;
    case '$':
        return pruner->pruning >= PRUNE_BRACKETS && is_before_capital &&
               isalnum((unsigned char)before);
    case '/':
    case '.':
        return (is_name_character(before) || before == ')' || before == ']') &&
               (text.data[0] == '/' ||
                (!pruner->is_path && !is_digit(text.data[1]) && !is_file_ending(text)));
    default:
        return 0;
    }
}

/* Whether to leave out the template arguments from this one on. */
static bool ends_arguments(enum pruning pruning, struct span argument)
{
    static const char *const defaults[] = {"allocator<", "char_traits<", "default_delete<", "hash<",
                                           "less<"};
    if (pruning >= PRUNE_LATER_ARGUMENTS)
        return true;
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
    size_t size = separator_size(pruner, text, before);
    if (size) {
        end_scope(pruner, span_first(text, size));
        return size;
    }
    size = operator_size(text);
    if (!size && (c == '<' || c == '(')) {
        open_bracket(pruner, text, before);
    } else if (!size && (c == '>' || c == ')') && pruner->level) {
        close_bracket(pruner, span_first(text, 1));
    } else if (pruner->is_in_impl && span_starts_with(text, SPAN(" as "))) {
        leave_out_rest_of_level(pruner, true);
    } else if (!span_starts_with(text, SPAN(" >"))) {
        keep(pruner, span_first(text, MAX(size, 1)));
        if (c == ',' && pruner->level && ends_arguments(pruner->pruning, span_skip(text, 1)))
            leave_out_rest_of_level(pruner, false);
    }
    if (!is_name_character(c))
        pruner->word = pruner->out->size;
    return MAX(size, 1);
}

/* A closure is known only by the function around it. */
static bool is_anonymous(struct span part)
{
    return span_starts_with(part, SPAN("{")) || span_starts_with(part, SPAN("operator()")) ||
           (span_take_prefix(&part, SPAN("func")) && part.size && is_digit(part.data[0]));
}

static void keep_last_parts(struct pruner *pruner, size_t count)
{
    struct buffer *out = pruner->out;
    size_t first = pruner->scopes.count - 1;
    for (; first; first--)
        if (!is_anonymous(span_skip(buffer_span(out), pruner->scopes.items[first])) &&
            pruner->scopes.items[first] < out->size && !--count)
            break;
    size_t start = pruner->scopes.items[first];
    if (start)
        memmove(out->data, out->data + start, out->size -= start);
}

/* heaptrack puts the file after the name, "reserve(unsigned long) (vector.tcc)", and a thread has
 * its ids there, "worker (40/41)". */
static struct span without_place(struct span name)
{
    const char *open = span_find_last(name, '(');
    if (!open || open == name.data || open[-1] != ' ' || !span_ends_with(name, SPAN(")")))
        return name;
    return is_digit(open[1]) || span_find(span_between(open, span_end(name)), '.')
               ? span_between(name.data, open - 1)
               : name;
}

/* A C++ function template is the only kind of function whose name starts with its return type. */
static struct span without_return_type(struct span name)
{
    size_t level = 0, start = 0;
    for (size_t at = 0; at < name.size; at++) {
        size_t size = operator_size(span_skip(name, at));
        char c = name.data[at];
        if (size)
            at += size - !span_starts_with(span_skip(name, at + size), SPAN(" "));
        else if (!level && c == '(' && at && name.data[at - 1] == '>')
            return span_skip(name, start);
        else if (!level && c == ' ')
            start = at + 1;
        else if (c == '<' || c == '(')
            level++;
        else if (level && (c == '>' || c == ')'))
            level--;
    }
    return name;
}

void prune_name(struct buffer *out, struct span name, enum pruning pruning, const char *ellipsis)
{
    struct pruner pruner = {pruning, ellipsis, span_starts_with(name, SPAN("/")), out};
    struct span rest = without_return_type(pruning >= PRUNE_BRACKETS ? without_place(name) : name);
    out->size = 0;
    array_push(&pruner.scopes, 0);
    for (size_t at = 0; at < rest.size && pruning != PRUNE_NOTHING;)
        at += take_token(&pruner, span_skip(rest, at), (char)(at ? rest.data[at - 1] : 0));
    /* Brackets that do not pair up are not what they seemed. */
    if (pruner.level || !out->size) {
        out->size = 0;
        buffer_add(out, name);
    } else if (pruning >= PRUNE_OUTER_SCOPES) {
        keep_last_parts(&pruner, pruning == PRUNE_CLASS ? 1 : 2);
    }
    array_free(&pruner.scopes);
}
