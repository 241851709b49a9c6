#include "model/base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "model/base/memory.h"
#include "model/base/number.h"

enum { MATCH_LIMIT = 1000000, JIT_STACK_BYTES = 8 << 20, MOST_GROUPS = 100 };

struct regex {
    pcre2_code *code;
    char *expression;
};

struct matcher {
    pcre2_match_data *data;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    struct error failure;
};

static void describe_failure(struct error *error, const char *what, const char *expression,
                             int code)
{
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(code, reason, sizeof reason);
    struct span text = span_of(expression);
    error_set(error, "%s '%.*s': %s", what, SPAN_ARG(text), (const char *)reason);
}

static struct regex *compile(const char *expression, const char *source, struct error *error)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &failure, &offset, NULL);
    if (!code) {
        describe_failure(error, "bad regex", expression, failure);
        error_set(error, "%s at offset %zu (\\Q...\\E takes text literally)", error->message,
                  (size_t)offset);
        return NULL;
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* without it matching is only slower */
    struct regex *regex = xmalloc(1, sizeof *regex);
    *regex = (struct regex){code, xstrdup(expression)};
    return regex;
}

struct regex *regex_compile(const char *expression, struct error *error)
{
    return compile(expression, expression, error);
}

/* The expression is checked alone, so that an offset in a message is one that the user typed. */
struct regex *regex_compile_whole(const char *expression, struct error *error)
{
    struct regex *alone = regex_compile(expression, error);
    if (!alone)
        return NULL;
    regex_free(alone);
    struct buffer source = {0};
    buffer_printf(&source, "\\A(?s:%s\\E)\\z", expression);
    struct regex *regex = compile(expression, buffer_text(&source), error);
    buffer_free(&source);
    return regex;
}

void regex_free(struct regex *regex)
{
    if (!regex)
        return;
    pcre2_code_free(regex->code);
    free(regex->expression);
    free(regex);
}

struct matcher *matcher_new(void)
{
    struct matcher *matcher = xcalloc(1, sizeof *matcher);
    matcher->data = pcre2_match_data_create(MOST_GROUPS, NULL);
    matcher->limits = pcre2_match_context_create(NULL);
    matcher->stack = pcre2_jit_stack_create(32 << 10, JIT_STACK_BYTES, NULL);
    if (!matcher->data || !matcher->limits)
        out_of_memory();
    pcre2_set_match_limit(matcher->limits, MATCH_LIMIT);
    pcre2_jit_stack_assign(matcher->limits, NULL, matcher->stack);
    return matcher;
}

void matcher_free(struct matcher *matcher)
{
    if (!matcher)
        return;
    pcre2_jit_stack_free(matcher->stack);
    pcre2_match_context_free(matcher->limits);
    pcre2_match_data_free(matcher->data);
    free(matcher);
}

bool matcher_ok(const struct matcher *matcher, struct error *error)
{
    if (error_is_set(&matcher->failure))
        *error = matcher->failure;
    return !error_is_set(&matcher->failure);
}

static PCRE2_SPTR bytes_of(struct span text)
{
    return (PCRE2_SPTR)(text.size ? text.data : "");
}

bool regex_matches(const struct regex *regex, struct matcher *matcher, struct span text)
{
    if (error_is_set(&matcher->failure))
        return false;
    int result =
        pcre2_match(regex->code, bytes_of(text), text.size, 0, 0, matcher->data, matcher->limits);
    if (result < PCRE2_ERROR_NOMATCH)
        describe_failure(&matcher->failure, "could not match the regex", regex->expression, result);
    return result >= 0;
}

static bool has_group(const struct regex *regex, struct span name)
{
    uint32_t count = 0;
    uint64_t number;
    pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &count);
    if (parse_u64(name, &number))
        return number <= count && number < MOST_GROUPS;
    char *text = span_copy(name);
    bool is_known = pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)text) > 0;
    free(text);
    return is_known;
}

bool regex_check_replacement(const struct regex *regex, struct span replacement,
                             struct error *error)
{
    for (struct span rest = replacement; span_find(rest, '$');) {
        span_take_until(&rest, '$');
        if (span_take_prefix(&rest, SPAN("$")))
            continue;
        bool is_braced = span_find(rest, '}') && span_take_prefix(&rest, SPAN("{"));
        if (!has_group(regex, is_braced ? span_take_until(&rest, '}') : span_take_digits(&rest)))
            return error_set(error,
                             "a '$' in '%.*s' refers to a group that the regex lacks; write '$$' "
                             "for a dollar sign",
                             SPAN_ARG(replacement));
    }
    return true;
}

struct span regex_replace(const struct regex *regex, struct matcher *matcher, struct span text,
                          struct span replacement, struct buffer *scratch)
{
    if (!regex_matches(regex, matcher, text))
        return text;
    struct buffer replaced = {0};
    PCRE2_SIZE size = text.size + replacement.size + 1;
    int result;
    do {
        PCRE2_UCHAR *room = (PCRE2_UCHAR *)buffer_room(&replaced, size);
        result = pcre2_substitute(regex->code, bytes_of(text), text.size, 0,
                                  PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_UNSET_EMPTY |
                                      PCRE2_SUBSTITUTE_OVERFLOW_LENGTH,
                                  matcher->data, matcher->limits, bytes_of(replacement),
                                  replacement.size, room, &size);
    } while (result == PCRE2_ERROR_NOMEMORY);
    if (result < 0) {
        describe_failure(&matcher->failure, "could not match the regex", regex->expression, result);
        buffer_free(&replaced);
        return text;
    }
    replaced.size = size;
    buffer_free(scratch);
    *scratch = replaced;
    return buffer_span(scratch);
}
