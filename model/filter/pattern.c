#include "model/filter/pattern.h"

#include <inttypes.h>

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

static struct span valid_prefix(struct span text)
{
    struct span rest = text;
    while (rest.size && text_decode(rest).valid)
        rest = span_skip(rest, text_decode(rest).size);
    return span_first(text, text.size - rest.size);
}

static void add_escaped(struct buffer *out, struct span text)
{
    while (text.size) {
        struct character c = text_decode(text);
        if (c.width < 0) {
            buffer_printf(out, "\\x{%x}", c.code);
        } else {
            if (c.size == 1 && strchr("\\^$.|?*+()[]{}", (int)c.code))
                buffer_add_char(out, '\\');
            buffer_add(out, span_first(text, c.size));
        }
        text = span_skip(text, c.size);
    }
}

/* An address picks one function out of its namesakes: "^NAME$@FILE", and as many more parts as it
 * takes. It is compared as text. As an expression it is valid, and matches nothing. */
enum address_part { ADDRESS_FILE, ADDRESS_LINE, ADDRESS_REST, ADDRESS_PART_COUNT };

#define ADDRESS_MARK "$@"

static void add_address_part(struct buffer *out, const struct function_spec *function,
                             enum address_part part)
{
    if (part == ADDRESS_FILE) {
        buffer_add_char(out, '^');
        add_escaped(out, function->name);
        buffer_add_text(out, ADDRESS_MARK);
        add_escaped(out, span_base_name(function->file.size ? function->file : function->module));
    } else if (part == ADDRESS_LINE) {
        buffer_printf(out, ":%" PRIu32, function->line);
    } else {
        buffer_printf(out, ":%" PRIu64 ":", function->discriminator);
        add_escaped(out, function->file);
        buffer_add_char(out, ':');
        add_escaped(out, function->module);
    }
}

static bool has_address(const struct symbols *symbols, function_id id, struct span address,
                        struct buffer *scratch)
{
    struct function_spec function = symbols_function_spec(symbols, id);
    scratch->size = 0;
    for (enum address_part part = 0; part < ADDRESS_PART_COUNT; part++) {
        add_address_part(scratch, &function, part);
        if (!span_starts_with(address, buffer_span(scratch)))
            return false;
        if (scratch->size == address.size)
            return true;
    }
    return false;
}

static void match_address(struct span address, const struct symbols *symbols,
                          enum pattern_scope scope, bool *matches)
{
    struct buffer scratch = {0};
    for (function_id id = NO_FUNCTION + 1; id < symbols->functions.count; id++)
        matches[id] |= in_scope(&symbols->functions.items[id], scope) &&
                       has_address(symbols, id, address, &scratch);
    buffer_free(&scratch);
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
    if (matches && strstr(expression, ADDRESS_MARK))
        match_address(span_of(expression), symbols, scope, matches);
    free(search.strings);
    pattern_free(pattern);
    return matches;
}

void pattern_add_exact(struct buffer *out, struct span text)
{
    struct span valid = valid_prefix(text);
    buffer_add_char(out, '^');
    add_escaped(out, valid);
    /* No expression can cross an invalid byte, so what precedes it has to do. */
    buffer_add_text(out, valid.size == text.size ? "$" : "");
}

static bool name_is_enough(const struct symbols *symbols, function_id id)
{
    const struct function *function = &symbols->functions.items[id];
    struct span name = symbols_string(symbols, function->name);
    for (function_id other_id = NO_FUNCTION + 1; other_id < symbols->functions.count; other_id++) {
        const struct function *other = &symbols->functions.items[other_id];
        if (other_id != id && !((other->flags ^ function->flags) & FUNCTION_GROUP) &&
            (other->name == function->name || other->file == function->name ||
             other->module == function->name))
            return false;
    }
    return name.size && valid_prefix(name).size == name.size;
}

static bool address_is_shared(const struct symbols *symbols, function_id id, struct span address)
{
    struct buffer scratch = {0};
    bool is_shared = false;
    for (function_id other = NO_FUNCTION + 1; other < symbols->functions.count && !is_shared;
         other++)
        is_shared = other != id &&
                    symbols->functions.items[other].name == symbols->functions.items[id].name &&
                    has_address(symbols, other, address, &scratch);
    buffer_free(&scratch);
    return is_shared;
}

void pattern_add_function(struct buffer *out, const struct symbols *symbols, function_id id)
{
    struct function_spec function = symbols_function_spec(symbols, id);
    if (name_is_enough(symbols, id)) {
        pattern_add_exact(out, function.name);
        return;
    }
    size_t start = out->size;
    for (enum address_part part = 0; part < ADDRESS_PART_COUNT; part++) {
        add_address_part(out, &function, part);
        if (!address_is_shared(symbols, id, span_skip(buffer_span(out), start)))
            break;
    }
}
