#include "model/identity/packages.h"

#include "model/base/memory.h"

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool has_ending(struct span file, const char *endings)
{
    for (struct span rest = span_of(endings); rest.size;)
        if (span_ends_with(file, span_take_word(&rest)))
            return true;
    return false;
}

/* Removes all up to the end of the last such marker, and says whether there was one. */
static bool skip_past_last(struct span *path, struct span marker)
{
    bool was_found = false;
    for (const char *at; (at = span_search(*path, marker)); was_found = true)
        *path = span_between(at + marker.size, span_end(*path));
    return was_found;
}

/* Outside an installed library, nothing says where the import path starts. */
static struct span python_package(struct span path)
{
    if (!skip_past_last(&path, SPAN("-packages/"))) {
        if (skip_past_last(&path, SPAN("/lib/python")))
            span_take_until(&path, '/');
        else if (path.data[0] == '/' || path.data[0] == '.')
            return span_base_name(span_between(path.data, span_find_last(path, '/') ?: path.data));
    }
    struct span package = span_take_until(&path, '/');
    span_take_suffix(&package, SPAN(".py"));
    return package;
}

static struct span npm_package(struct span path)
{
    if (span_starts_with(path, SPAN("node:")))
        return span_first(path, strlen("node"));
    if (!skip_past_last(&path, SPAN("node_modules/")))
        return SPAN("");
    struct span first = span_take_until(&path, '/');
    return span_starts_with(first, SPAN("@"))
               ? span_between(first.data, span_end(span_take_until(&path, '/')))
               : first;
}

/* Less the parameters, and the type that a C++ template returns. */
static struct span qualified_name(struct span name)
{
    const char *start = name.data, *at = name.data;
    int depth = 0;
    for (; at < span_end(name); at++) {
        if (!depth && (*at == '(' || *at == '[' ||
                       span_starts_with(span_between(at, span_end(name)), SPAN("operator"))))
            break;
        depth += (*at == '<') - (*at == '>' && depth);
        if (!depth && *at == ' ')
            start = at + 1;
    }
    return span_between(start, at);
}

/* The first word that "::" or a backslash follows. In Rust's "<T as Trait>::f" that is the crate of
 * the type, or else that of the trait. */
static struct span outermost_scope(struct span name)
{
    const char *word = name.data;
    for (const char *at = name.data; at < span_end(name); at++) {
        if (*at == '\\' || span_starts_with(span_between(at, span_end(name)), SPAN("::")))
            return span_between(word, at);
        if (*at == '<' && name.data[0] != '<')
            return span_search(span_between(at, span_end(name)), SPAN(">::"))
                       ? span_between(word, at)
                       : SPAN("");
        if (!is_name_character(*at) || *at == '$')
            word = at + 1;
    }
    return SPAN("");
}

/* "java.util.Map.put", "java/util/Map.put", "net/http.Serve" or "main.T.run". */
static struct span dotted_package(struct span name, bool is_of_jvm)
{
    const char *slash = span_find_last(name, '/');
    struct span rest = slash ? span_between(slash + 1, span_end(name)) : name;
    const char *first_dot = span_find(rest, '.');
    if (!first_dot)
        return SPAN("");
    if (slash)
        return span_between(name.data, is_of_jvm || is_capital(*rest.data) ? slash : first_dot);
    const char *end = name.data, *end_before = name.data;
    for (; span_find(rest, '.'); end = span_end(span_take_until(&rest, '.'))) {
        if (is_capital(*rest.data))
            return span_between(name.data, end);
        end_before = end;
    }
    return span_between(name.data, is_of_jvm ? end_before : first_dot);
}

struct span package_of(const struct function_spec *function)
{
    struct span file = function->file, name = function->name;
    if (has_ending(file, ".py"))
        return python_package(file);
    if (has_ending(file, ".js .mjs .cjs .jsx .ts .tsx") || span_starts_with(file, SPAN("node:")))
        return npm_package(file);
    if (span_starts_with(file, SPAN("/rustc/")) && skip_past_last(&file, SPAN("/library/")))
        return span_take_until(&file, '/'); /* "<u64>::add" does not name its crate */
    const char *class_end = span_search(name, SPAN(";::")); /* "Ljava/util/Map;::put" */
    if (class_end && name.data[0] == 'L') {
        const char *slash = span_find_last(span_between(name.data, class_end), '/');
        return slash ? span_between(name.data + 1, slash) : SPAN("");
    }
    name = qualified_name(name);
    if (span_search(name, SPAN("::")) || span_find(name, '\\'))
        return outermost_scope(name);
    return dotted_package(name, has_ending(file, ".java .kt .scala .clj .groovy"));
}
