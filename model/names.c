#include "model/names.h"

#include <pthread.h>

#define RENAME_ARROW "=>"

/* docs/identity.md lists these for users. A bare ".cold" stays, since Go has "main.cold". */
// clang-format off
static const char generated_parts[] =
    /* GCC, LLVM and Rust */
    "\\.(?:isra|constprop|part|lto_priv|llvm|__uniq|specialized)\\.\\d+\\b"
    "|\\.cold\\K\\.\\d+\\b"
    "| \\[clone \\.[\\w.]+\\]"
    "|::h[0-9a-f]{16}\\b"
    /* the JVM's hidden and generated classes */
    "|\\$\\$Lambda\\K(?:\\$\\d+\\b)?(?:[/.+](?:0x[0-9a-f]+|\\d+)\\b)*"
    "|\\$(?:MH|DMH|BMH|VH|NFI)\\K(?:[/.+](?:0x[0-9a-f]+|\\d+)\\b)+"
    "|Generated(?:Method|Constructor|SerializationConstructor)Accessor\\K\\d+"
    "|\\$Proxy\\K\\d+\\b"
    "|CGLIB\\$\\$\\K[0-9a-f]+\\b"
    /* tiers, as flame graph tools, V8 and .NET mark them */
    "|_\\[[ji0-9]\\]$"
    "|^(?:JS|LazyCompile|Function):\\K[~^+*]"
    "|\\[(?:PreJIT|QuickJitted|MinOptJitted|Optimized|(?:Optimized|Instrumented)Tier\\w*)\\]$";

/* As py-spy, austin, async-profiler and stackcollapse-perf write them. */
static const char ids_in_frames[] =
    "^process\\K \\d+(?=:)"
    "|^thread\\K \\((?:0x[0-9A-Fa-f]+|\\d+)\\)"
    "|^[PT]\\K(?:\\d+:)?\\d\\d+$"
    "| ?tid=\\d+(?=\\]$)"
    "|-(?:\\d+|\\?)/\\d+$";

static const char ids_in_groups[] =
    " \\([^ /]*/[^ /]*\\)$"
    "|\\b(?:[Pp]rocess|[Tt]hread)\\K \\(?(?:0x[0-9A-Fa-f]+|\\d+)\\)?"
    "|\\bpid:?\\K ?\\d+";
// clang-format on

/* Compiled when it is first needed, and kept until the program ends. */
struct built_in {
    const char *expression;
    struct regex *_Atomic regex;
};

static const struct regex *compiled(struct built_in *rule)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct regex *regex = rule->regex;
    if (regex)
        return regex;
    pthread_mutex_lock(&lock);
    struct error error;
    regex = rule->regex;
    if (!regex && !(regex = regex_compile(rule->expression, &error)))
        fatal(error.message);
    rule->regex = regex;
    pthread_mutex_unlock(&lock);
    return regex;
}

bool renames_compile(struct renames *renames, const char *const *texts, size_t count,
                     struct error *error)
{
    *renames = (struct renames){0};
    for (size_t i = 0; i < count; i++) {
        const char *arrow = NULL;
        for (const char *next = texts[i]; (next = strstr(next, RENAME_ARROW)); next++)
            arrow = next;
        if (!arrow || arrow == texts[i])
            return error_set(error,
                             "expected a regex, '" RENAME_ARROW "' and a text, as in "
                             "'_v\\d+$=>', found '%s'",
                             texts[i]);
        char *expression = span_copy(span_between(texts[i], arrow));
        struct rename rule = {regex_compile(expression, error),
                              span_of(arrow + strlen(RENAME_ARROW))};
        free(expression);
        array_push(&renames->list, rule);
        if (!rule.regex || !regex_check_replacement(rule.regex, rule.replacement, error))
            return false;
    }
    return true;
}

void renames_free(struct renames *renames)
{
    for (size_t i = 0; i < renames->list.count; i++)
        regex_free(renames->list.items[i].regex);
    array_free(&renames->list);
}

void namer_free(struct namer *namer)
{
    matcher_free(namer->matcher);
    buffer_free(&namer->renamed);
    buffer_free(&namer->stable);
    buffer_free(&namer->across_runs);
}

bool namer_ok(const struct namer *namer, struct error *error)
{
    return !namer->matcher || matcher_ok(namer->matcher, error);
}

static struct matcher *matcher_of(struct namer *namer)
{
    return namer->matcher ? namer->matcher : (namer->matcher = matcher_new());
}

struct span name_renamed(struct namer *namer, const struct renames *renames, struct span name)
{
    struct span renamed = name;
    for (size_t i = 0; i < renames->list.count; i++) {
        const struct rename *rule = &renames->list.items[i];
        renamed = regex_replace(rule->regex, matcher_of(namer), renamed, rule->replacement,
                                &namer->renamed);
    }
    return renamed.size ? renamed : name;
}

static struct span without(struct namer *namer, struct built_in *rule, struct span name,
                           struct buffer *scratch)
{
    struct span rest = regex_replace(compiled(rule), matcher_of(namer), name, SPAN(""), scratch);
    return rest.size ? rest : name;
}

/* Every generated part has one of a few signs or pairs, and most names have none. */
static bool may_be_generated(struct span name)
{
    struct span rest = name;
    for (const char *dot; (dot = span_find(rest, '.'));) {
        rest = span_between(dot + 1, span_end(rest));
        if (rest.size && is_digit(rest.data[0]))
            return true;
    }
    return span_find(name, ']') || span_find(name, '$') || name_has_v8_tier(name) ||
           span_search(name, SPAN("::h")) || span_search(name, SPAN("Accessor"));
}

struct span name_stable(struct namer *namer, struct span name)
{
    static struct built_in rule = {generated_parts};
    return may_be_generated(name) ? without(namer, &rule, name, &namer->stable) : name;
}

struct span name_across_runs(struct namer *namer, struct span name, bool is_group)
{
    static struct built_in rules[] = {{ids_in_frames}, {ids_in_groups}};
    return without(namer, &rules[is_group], name, &namer->across_runs);
}

bool name_is_anonymous(struct span name)
{
    return name.size && span_find(SPAN("(<[{"), name.data[0]) &&
           span_find(SPAN(")>]}"), name.data[name.size - 1]) && !span_search(name, SPAN("::"));
}

bool name_has_v8_tier(struct span name)
{
    return (span_take_prefix(&name, SPAN("JS:")) || span_take_prefix(&name, SPAN("LazyCompile:")) ||
            span_take_prefix(&name, SPAN("Function:"))) &&
           name.size && strchr("~^+*", name.data[0]);
}
