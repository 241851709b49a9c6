/* The ":" prompt: any option by its name, with completion. */
#include "config/help.h"
#include "config/selections.h"
#include "config/suggest.h"
#include "tui/screen/commands/commands.h"

struct typed_option {
    struct span name, value;
    bool has_value; /* or at least the space before one */
};

/* "NAME VALUE", or as on the command line, "--NAME=VALUE". */
static struct typed_option split(const char *text)
{
    struct span rest = span_trim_start(span_of(text));
    span_take_prefix(&rest, SPAN("--"));
    size_t size = strcspn(rest.data, " =");
    return (struct typed_option){span_first(rest, size), span_trim_start(span_skip(rest, size + 1)),
                                 size < rest.size};
}

static bool is_live(const struct setting *setting)
{
    return !(setting->flags & (AT_START_ONLY | ONLY_IN_YAML));
}

static void describe_option(struct browser *browser, const char *text, void *context)
{
    (void)context;
    const struct setting *setting = setting_named(split(text).name);
    if (!setting)
        return;
    struct buffer help = {0};
    help_add_description(&help, setting);
    browser_say(browser, ROLE_FAINT, "%s", buffer_text(&help));
    buffer_free(&help);
}

static bool complain_of_name(struct browser *browser, struct span name)
{
    const char *names[SETTING_COUNT];
    for (size_t id = 0; id < SETTING_COUNT; id++)
        names[id] = is_live(&setting_table[id]) ? setting_table[id].name : NULL;
    browser_say(browser, ROLE_ERROR, "unknown option '%.*s'; did you mean %s?", SPAN_ARG(name),
                nearest_name(name, names, SETTING_COUNT));
    return false;
}

static bool accept_option(struct browser *browser, const char *text, void *context)
{
    (void)context;
    struct typed_option typed = split(text);
    browser->is_done = span_equal(typed.name, SPAN("q")) || span_equal(typed.name, SPAN("quit"));
    if (!typed.name.size || browser->is_done)
        return true;
    struct span positive = typed.name;
    bool is_negated = span_take_prefix(&positive, SPAN("no-"));
    const struct setting *setting = setting_named(positive);
    if (!setting || (is_negated && !(setting->flags & NEGATABLE)))
        return complain_of_name(browser, typed.name);
    if (!is_live(setting)) {
        browser_say(browser, ROLE_ERROR, "%s can only be set when ncprof starts", setting->name);
        return false;
    }
    char *value = span_copy(is_negated                                ? SPAN("false")
                            : !setting->argument && !typed.value.size ? SPAN("true")
                                                                      : span_trim_end(typed.value));
    bool accepted = browser_set(browser, (enum setting_id)(setting - setting_table), value);
    free(value);
    return accepted;
}

struct completion {
    struct span typed, common;
    struct buffer listed;
    size_t count;
};

static void consider(struct completion *completion, const char *candidate)
{
    struct span word = span_of(candidate);
    if (!span_starts_with(word, completion->typed))
        return;
    completion->common =
        completion->count++ ? span_first(word, span_common_prefix(word, completion->common)) : word;
    buffer_printf(&completion->listed, "%s  ", candidate);
}

static void consider_values(struct completion *completion, const struct setting *setting,
                            const struct profile *profile)
{
    static const char *const scalings[] = {"none", "total", "anchor:"};
    for (unsigned i = 0; i < setting->choice_count; i++)
        consider(completion, setting->choices[i]);
    for (metric_id id = 0; setting == &setting_table[SETTING_METRIC] && id < profile->metrics.count;
         id++)
        consider(completion, profile_metric(profile, id)->name);
    struct label_keys keys = recording_label_keys(profile->recording);
    for (size_t i = 0;
         (setting->type == &setting_type_labels || setting->type == &setting_type_label_keys) &&
         i < keys.list.count;
         i++)
        consider(completion, keys.list.items[i].data);
    array_free(&keys.list);
    for (size_t i = 0; setting == &setting_table[SETTING_NORMALIZE] && i < ARRAY_LEN(scalings); i++)
        consider(completion, scalings[i]);
}

static void complete_option(struct browser *browser, struct buffer *text)
{
    struct typed_option typed = split(buffer_text(text));
    struct completion completion = {typed.has_value ? typed.value : typed.name};
    const struct setting *setting = setting_named(typed.name);
    if (typed.has_value && setting)
        consider_values(&completion, setting, browser->scene->selected);
    for (size_t id = 0; !typed.has_value && id < SETTING_COUNT; id++)
        if (is_live(&setting_table[id]))
            consider(&completion, setting_table[id].name);
    if (completion.count)
        buffer_add(text, span_skip(completion.common, completion.typed.size));
    if (completion.count == 1 && !typed.has_value)
        buffer_add_char(text, ' ');
    if (completion.count > 1)
        browser_say(browser, ROLE_TEXT, "%s", buffer_text(&completion.listed));
    else
        describe_option(browser, buffer_text(text), NULL);
    buffer_free(&completion.listed);
}

void ask_option(struct browser *browser)
{
    prompt_run(browser, &(struct prompt){":", PROMPT_COMMAND,
                                         "an option and its value, as in: top 20; Tab completes",
                                         .preview = describe_option, .complete = complete_option,
                                         .accept = accept_option});
}
