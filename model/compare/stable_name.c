#include "model/compare/stable_name.h"

#include <ctype.h>

#include "model/base/memory.h"

/* A mark, and after it digits that are made up. */
struct generated {
    const char *mark;
    size_t kept; /* how much of the mark stays */
    bool hexadecimal, digitless;
    size_t exact_size; /* of the digits; 0 for any number of them */
    const char *needs; /* what the name must hold before the mark, or NULL */
};

static const struct generated of_a_run[] = {
    {"/0x", .hexadecimal = true, .needs = "$$Lambda"},
    {".0x", .hexadecimal = true, .needs = "$$Lambda"},
    {"/", .needs = "$$Lambda"},
};

static const struct generated of_a_build[] = {
    {".llvm."},
    {".__uniq."},
    {".isra."},
    {".constprop."},
    {".lto_priv."},
    {".part.", .kept = 5},
    {".cold.", .kept = 5},
    {"$$Lambda$", .kept = 8},
    {"::h", .hexadecimal = true, .exact_size = 16},
    {" [clone ]", .digitless = true}, /* what is left of a demangled suffix */
};

static size_t count_digits(struct span text, bool hexadecimal)
{
    size_t count = 0;
    while (count < text.size &&
           (hexadecimal ? isxdigit((unsigned char)text.data[count]) : is_digit(text.data[count])))
        count++;
    return count;
}

static struct span strip(struct span name, const struct generated *rule, struct buffer *scratch)
{
    if (!span_find(name, rule->mark[0]))
        return name;
    const char *from = rule->needs ? span_search(name, span_of(rule->needs)) : name.data;
    struct span mark = span_of(rule->mark);
    const char *found = from ? span_search(span_between(from, span_end(name)), mark) : NULL;
    struct buffer stripped = {0};
    struct span rest = name;
    for (; found; found = span_search(rest, mark)) {
        struct span after = span_between(found + mark.size, span_end(name));
        size_t digits = count_digits(after, rule->hexadecimal);
        bool ends_word = digits == after.size ||
                         (!isalnum((unsigned char)after.data[digits]) && after.data[digits] != '_');
        bool generated =
            rule->digitless ||
            (ends_word && (rule->exact_size ? digits == rule->exact_size : digits > 0));
        buffer_add(&stripped, span_between(rest.data, generated ? found + rule->kept : after.data));
        rest = span_skip(after, generated ? digits : 0);
    }
    if (rest.data == name.data)
        return name;
    buffer_add(&stripped, rest);
    buffer_free(scratch);
    *scratch = stripped;
    return buffer_span(scratch);
}

struct span name_across_runs(struct span name, struct buffer *scratch)
{
    for (size_t i = 0; i < ARRAY_LEN(of_a_run) && span_find(name, '$'); i++)
        name = strip(name, &of_a_run[i], scratch);
    return name;
}

struct span name_across_builds(struct span name, struct buffer *scratch)
{
    name = name_across_runs(name, scratch);
    for (size_t i = 0; i < ARRAY_LEN(of_a_build); i++)
        name = strip(name, &of_a_build[i], scratch);
    return name;
}
