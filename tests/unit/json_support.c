#include "tests/unit/json_support.h"

struct span with_json_quotes(struct buffer *text)
{
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] == '\'')
            text->data[i] = '"';
    return buffer_span(text);
}

void assert_json_tree(const char *json, const char *metric, const char *tree, const char *damage)
{
    struct buffer text = {0};
    buffer_add_text(&text, json);
    with_json_quotes(&text);
    struct profile *profile = load_text(buffer_text(&text));
    assert_tree(profile, metric, tree);
    const char *reason = profile->origin->incomplete;
    ck_assert_msg(damage ? reason && strstr(reason, damage) : !reason, "incomplete: %s",
                  reason ? reason : "no");
    profile_release(profile);
    buffer_free(&text);
}

void assert_json_refused(const char *json, const char *expected)
{
    struct buffer text = {0};
    buffer_add_text(&text, json);
    assert_refused(with_json_quotes(&text), expected);
    buffer_free(&text);
}

void assert_data_tree(const char *name, const char *metric, const char *tree)
{
    struct profile *profile = load_data(name);
    assert_tree(profile, metric, tree);
    ck_assert_ptr_null(profile->origin->incomplete);
    profile_release(profile);
}

void assert_cuts_are_noticed(const char *name)
{
    struct buffer content = read_data(name);
    assert_prefixes_are_safe(name, content.size - 1);
    buffer_free(&content);
}

const struct function *function_named(const struct profile *profile, const char *name)
{
    const struct symbols *symbols = profile->symbols;
    for (size_t i = 0; i < symbols->functions.count; i++)
        if (span_equal(symbols_string(symbols, symbols->functions.items[i].name), span_of(name)))
            return &symbols->functions.items[i];
    ck_abort_msg("there is no function %s", name);
}
