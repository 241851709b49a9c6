#include "model/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "model/base/parallel.h"
#include "model/base/text.h"

enum {
    MATCH_LIMIT = 1000000,
    JIT_STACK_BYTES = 8 << 20,
    STRINGS_FOR_A_THREAD = 20000,
};

struct pattern {
    pcre2_code *code;
};

static bool fail_with_code(struct error *error, const char *what, const char *expression, int code)
{
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(code, reason, sizeof reason);
    struct span text = span_of(expression);
    return error_set(error, "%s '%.*s': %s", what, SPAN_ARG(text), (const char *)reason);
}

struct pattern *pattern_compile(const char *expression, struct error *error)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &failure, &offset, NULL);
    if (!code) {
        fail_with_code(error, "bad regex", expression, failure);
        error_set(error, "%s at offset %zu (\\Q...\\E takes text literally)", error->message,
                  (size_t)offset);
        return NULL;
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* without it matching is only slower */
    struct pattern *pattern = xmalloc(1, sizeof *pattern);
    pattern->code = code;
    return pattern;
}

void pattern_free(struct pattern *pattern)
{
    if (pattern)
        pcre2_code_free(pattern->code);
    free(pattern);
}

struct string_search {
    const struct pattern *pattern;
    const struct symbols *symbols;
    const struct progress *progress;
    bool *strings; /* on entry which to try, on return which match */
    size_t part_count;
    _Atomic int failure;
};

static void search_part(void *context, size_t part)
{
    struct string_search *search = context;
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_jit_stack *stack = pcre2_jit_stack_create(32 << 10, JIT_STACK_BYTES, NULL);
    if (!data || !limits)
        out_of_memory();
    pcre2_set_match_limit(limits, MATCH_LIMIT);
    pcre2_jit_stack_assign(limits, NULL, stack);

    size_t count = search->symbols->strings.strings.count;
    size_t end = part_start(count, search->part_count, part + 1);
    for (size_t id = part_start(count, search->part_count, part); id < end; id++) {
        if (search->failure || progress_cancelled(search->progress))
            break;
        if (!search->strings[id])
            continue;
        struct span text = symbols_string(search->symbols, (string_id)id);
        int result = pcre2_match(search->pattern->code, (PCRE2_SPTR)text.data, text.size, 0, 0,
                                 data, limits);
        search->strings[id] = result >= 0;
        if (result < PCRE2_ERROR_NOMATCH)
            search->failure = result;
    }
    pcre2_jit_stack_free(stack);
    pcre2_match_context_free(limits);
    pcre2_match_data_free(data);
}

static bool in_scope(const struct function *function, enum pattern_scope scope)
{
    return (scope == MATCH_GROUPS) == ((function->flags & FUNCTION_GROUP) != 0);
}

static bool *strings_in_scope(const struct symbols *symbols, enum pattern_scope scope)
{
    bool *strings = xcalloc(symbols->strings.strings.count, sizeof *strings);
    for (size_t id = NO_FUNCTION + 1; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        if (in_scope(function, scope))
            strings[function->name] = strings[function->file] = strings[function->module] = true;
    }
    strings[NO_STRING] = false;
    return strings;
}

static bool *functions_with(const struct symbols *symbols, enum pattern_scope scope,
                            const bool *strings)
{
    bool *matches = xcalloc(symbols->functions.count, sizeof *matches);
    for (size_t id = NO_FUNCTION + 1; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        matches[id] =
            in_scope(function, scope) &&
            (strings[function->name] || strings[function->file] || strings[function->module]);
    }
    return matches;
}

bool *pattern_match(const char *expression, const struct symbols *symbols, enum pattern_scope scope,
                    const struct progress *progress, struct error *error)
{
    struct pattern *pattern = pattern_compile(expression, error);
    if (!pattern)
        return NULL;
    struct string_search search = {
        .pattern = pattern,
        .symbols = symbols,
        .progress = progress,
        .strings = strings_in_scope(symbols, scope),
        .part_count = parallel_parts(symbols->strings.strings.count, STRINGS_FOR_A_THREAD),
    };
    parallel_run(search.part_count, search_part, &search);

    bool *matches = NULL;
    if (search.failure)
        fail_with_code(error, "gave up on the regex", expression, search.failure);
    else if (progress_cancelled(progress))
        error_set(error, CANCELLED_MESSAGE);
    else
        matches = functions_with(symbols, scope, search.strings);
    free(search.strings);
    pattern_free(pattern);
    return matches;
}

void pattern_add_exact(struct buffer *out, struct span text)
{
    buffer_add_char(out, '^');
    while (text.size) {
        struct character c = text_decode(text);
        /* No expression can cross an invalid byte, so what precedes it has to do. */
        if (!c.valid)
            return;
        if (c.width < 0) {
            buffer_printf(out, "\\x{%x}", c.code);
        } else {
            if (c.size == 1 && strchr("\\^$.|?*+()[]{}", (int)c.code))
                buffer_add_char(out, '\\');
            buffer_add(out, span_first(text, c.size));
        }
        text = span_skip(text, c.size);
    }
    buffer_add_char(out, '$');
}
