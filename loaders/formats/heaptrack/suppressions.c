#include "loaders/formats/heaptrack/suppressions.h"

static const char *const built_in[] = {
    "__nss_module_allocate", "__gconv_read_conf",  "__new_exitfn",  "tzset_internal",
    "dl_open_worker",        "g_main_context_new", "g_thread_self",
};

struct suppressions suppressions_new(void)
{
    struct suppressions suppressions = {0};
    for (size_t i = 0; i < ARRAY_LEN(built_in); i++)
        suppressions_add(&suppressions, span_of(built_in[i]));
    return suppressions;
}

void suppressions_free(struct suppressions *suppressions)
{
    string_table_free(&suppressions->patterns);
}

void suppressions_add(struct suppressions *suppressions, struct span pattern)
{
    if (pattern.size)
        string_table_intern(&suppressions->patterns, pattern);
}

static bool matches(struct span pattern, struct span text)
{
    bool at_start = span_take_prefix(&pattern, SPAN("^"));
    bool at_end = span_take_suffix(&pattern, SPAN("$"));
    for (bool is_last = false; !is_last; at_start = false) {
        is_last = !span_find(pattern, '*');
        struct span piece = span_take_until(&pattern, '*');
        if (is_last && at_end)
            return at_start ? span_equal(text, piece) : span_ends_with(text, piece);
        const char *found = piece.size ? span_search(text, piece) : text.data;
        if (!found || (at_start && found != text.data))
            return false;
        text = span_between(found + piece.size, span_end(text));
    }
    return true;
}

bool suppressions_match(const struct suppressions *suppressions, struct span text)
{
    for (size_t i = 0; i < suppressions->patterns.strings.count && text.size; i++)
        if (matches(suppressions->patterns.strings.items[i], text))
            return true;
    return false;
}
