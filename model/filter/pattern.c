#include "model/filter/pattern.h"

#include <inttypes.h>

#include "model/base/parallel.h"
#include "model/base/regex.h"
#include "model/base/text.h"

enum { STRINGS_FOR_A_THREAD = 20000 };

struct string_search {
    const struct regex *regex;
    const struct symbols *symbols;
    const struct progress *progress;
    bool *strings; /* on entry which to try, on return which match */
    size_t part_count;
    struct error *failures; /* by part */
};

static void search_part(void *context, size_t part)
{
    struct string_search *search = context;
    struct matcher *matcher = matcher_new();
    size_t count = search->symbols->strings.strings.count;
    size_t end = part_start(count, search->part_count, part + 1);
    for (size_t id = part_start(count, search->part_count, part);
         id < end && !progress_cancelled(search->progress); id++)
        if (search->strings[id])
            search->strings[id] = regex_matches(search->regex, matcher,
                                                symbols_string(search->symbols, (string_id)id));
    matcher_ok(matcher, &search->failures[part]);
    matcher_free(matcher);
}

static bool in_scope(const struct function *function, enum pattern_scope scope)
{
    return scope == MATCH_THREADS ? function->flags & FUNCTION_TRACK
                                  : !(function->flags & FUNCTION_GROUP);
}

static bool *strings_in_scope(const struct symbols *symbols, enum pattern_scope scope)
{
    bool *strings = xcalloc(symbols->strings.strings.count, sizeof *strings);
    for (size_t id = NO_FUNCTION + 1; id < symbols->functions.count; id++) {
        const struct function *function = &symbols->functions.items[id];
        if (in_scope(function, scope))
            strings[function->name] = strings[function->file] = strings[function->module] =
                strings[symbols->sites.items[function->frame].variant] = true;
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
            (strings[function->name] || strings[function->file] || strings[function->module] ||
             strings[symbols->sites.items[function->frame].variant]);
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

void pattern_add_granule(struct buffer *out, struct span name, enum granularity granularity)
{
    buffer_add_char(out, '^');
    add_escaped(out, name);
    buffer_printf(out, ADDRESS_MARK "<%s>", granularity_names[granularity]);
}

/* GRANULARITY_FUNCTION unless pattern_add_granule() made it. */
static enum granularity granularity_of_address(struct span address)
{
    struct span name = address;
    if (!span_take_suffix(&name, SPAN(">")))
        return GRANULARITY_FUNCTION;
    for (enum granularity kind = GRANULARITY_FILE; kind < GRANULARITY_COUNT; kind++) {
        struct span rest = name;
        if (span_take_suffix(&rest, span_of(granularity_names[kind])) &&
            span_ends_with(rest, SPAN(ADDRESS_MARK "<")))
            return kind;
    }
    return GRANULARITY_FUNCTION;
}

static bool is_in_granule(const struct symbols *symbols, function_id id, struct span address,
                          enum granularity granularity, struct buffer *scratch)
{
    struct function_spec function = symbols_function_spec(symbols, id);
    bool is_granule = function_granularity(&symbols->functions.items[id]) == granularity;
    scratch->size = 0;
    pattern_add_granule(scratch, is_granule ? function.name : granule_name(&function, granularity),
                        granularity);
    return span_equal(buffer_span(scratch), address);
}

static void match_address(struct span address, const struct symbols *symbols,
                          enum pattern_scope scope, bool *matches)
{
    struct buffer scratch = {0};
    enum granularity granularity = granularity_of_address(address);
    for (function_id id = NO_FUNCTION + 1; id < symbols->functions.count; id++)
        matches[id] |= in_scope(&symbols->functions.items[id], scope) &&
                       (granularity == GRANULARITY_FUNCTION
                            ? has_address(symbols, function_of_line(symbols, id), address, &scratch)
                            : is_in_granule(symbols, id, address, granularity, &scratch));
    buffer_free(&scratch);
}

bool *pattern_match(const char *expression, const struct symbols *symbols, enum pattern_scope scope,
                    const struct progress *progress, struct error *error)
{
    struct regex *regex = regex_compile(expression, error);
    if (!regex)
        return NULL;
    struct string_search search = {
        .regex = regex,
        .symbols = symbols,
        .progress = progress,
        .strings = strings_in_scope(symbols, scope),
        .part_count = parallel_parts(symbols->strings.strings.count, STRINGS_FOR_A_THREAD),
    };
    search.failures = xcalloc(search.part_count, sizeof *search.failures);
    parallel_run(search.part_count, search_part, &search);
    size_t part = 0;
    while (part < search.part_count && !error_is_set(&search.failures[part]))
        part++;

    bool *matches = NULL;
    if (part < search.part_count)
        *error = search.failures[part];
    else if (progress_cancelled(progress))
        error_set(error, CANCELLED_MESSAGE);
    else
        matches = functions_with(symbols, scope, search.strings);
    if (matches && strstr(expression, ADDRESS_MARK))
        match_address(span_of(expression), symbols, scope, matches);
    free(search.strings);
    free(search.failures);
    regex_free(regex);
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
        if (other_id != id &&
            !((other->flags ^ function->flags) & (FUNCTION_GROUP | FUNCTION_GRANULE)) &&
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
        is_shared = other != id && !(symbols->functions.items[other].flags & FUNCTION_GRANULE) &&
                    symbols->functions.items[other].name == symbols->functions.items[id].name &&
                    has_address(symbols, other, address, &scratch);
    buffer_free(&scratch);
    return is_shared;
}

void pattern_add_function(struct buffer *out, const struct symbols *symbols, function_id id)
{
    id = function_of_line(symbols, id);
    struct function_spec function = symbols_function_spec(symbols, id);
    if (function.flags & FUNCTION_GRANULE) {
        pattern_add_granule(out, function.name,
                            function_granularity(&symbols->functions.items[id]));
        return;
    }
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
