/* Filters and thresholds, and taking them back. */
#include <sys/stat.h>

#include "loaders/load.h"
#include "model/pattern.h"
#include "tui/screen/commands/commands.h"

static void check_filter(struct browser *browser, const char *text, void *context)
{
    (void)context;
    struct buffer pattern = {0};
    add_typed_pattern(browser, &pattern, text + (text[0] == '!'));
    buffer_free(&pattern);
}

static bool accept_filter(struct browser *browser, const char *text, void *context)
{
    (void)context;
    bool ignores = text[0] == '!';
    struct buffer pattern = {0};
    bool accepted =
        !text[ignores] ||
        (add_typed_pattern(browser, &pattern, text + ignores) &&
         browser_set(browser, ignores ? SETTING_IGNORE : SETTING_FOCUS, buffer_text(&pattern)));
    buffer_free(&pattern);
    return accepted;
}

void ask_filter(struct browser *browser)
{
    prompt_run(browser, &(struct prompt){"filter: ", PROMPT_PATTERN,
                                         "REGEX keeps the stacks with a match; !REGEX drops them",
                                         .preview = check_filter, .accept = accept_filter});
}

static void filter_exactly(struct browser *browser, enum setting_id id, struct span text)
{
    struct buffer pattern = {0};
    pattern_add_exact(&pattern, text);
    browser_set(browser, id, buffer_text(&pattern));
    buffer_free(&pattern);
}

static void filter_function(struct browser *browser, enum setting_id id)
{
    function_id function = browser_function(browser);
    if (function)
        filter_exactly(browser, id,
                       symbols_function_spec(browser->scene->shown->symbols, function).name);
}

void show_from_function(struct browser *browser)
{
    filter_function(browser, SETTING_SHOW_FROM);
}

void ignore_function(struct browser *browser)
{
    filter_function(browser, SETTING_IGNORE);
}

void prune_function(struct browser *browser)
{
    filter_function(browser, SETTING_PRUNE_FROM);
}

void hide_function(struct browser *browser)
{
    filter_function(browser, SETTING_HIDE);
}

void hide_module(struct browser *browser)
{
    function_id function = browser_function(browser);
    struct function_spec spec = symbols_function_spec(browser->scene->shown->symbols, function);
    if (spec.module.size || spec.file.size)
        filter_exactly(browser, SETTING_HIDE, spec.module.size ? spec.module : spec.file);
    else if (function)
        browser_say(browser, ROLE_WARNING, "the profile names no module or file for this function");
}

void toggle_dedup(struct browser *browser)
{
    browser_set(browser, SETTING_DEDUP, browser_settings(browser)->dedup ? "false" : "true");
}

void cycle_recursion(struct browser *browser)
{
    const struct setting *setting = &setting_table[SETTING_RECURSION];
    browser_set(
        browser, SETTING_RECURSION,
        setting->choices[(browser_settings(browser)->recursion + 1) % setting->choice_count]);
}

/* One prompt sets either threshold, so what it sets replaces both. */
static bool accept_threshold(struct browser *browser, const char *text, void *context)
{
    bool is_time = *(const bool *)context && !strchr(text, '%');
    struct settings settings = *browser_settings(browser);
    settings.thresholds.time = settings.thresholds.percent = 0;
    struct error error = {0};
    struct quantity quantity = {0};
    if (text[0] && !quantity_parse(span_of(text), &quantity, &error))
        return browser_complain(browser, &error);
    is_time |= quantity.unit == UNIT_NANOSECONDS;
    if (!settings_set(&settings, is_time ? SETTING_TIME_THRESHOLD : SETTING_PERCENT_THRESHOLD,
                      text[0] ? text : "0", SET_BY_SCREEN, &error))
        return browser_complain(browser, &error);
    return browser_change(browser, &settings);
}

void ask_threshold(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    bool has_time = profile_time_metric(view->profile, view->options.metric) != NO_METRIC;
    prompt_run(browser, &(struct prompt){"hide rows below: ", PROMPT_AMOUNT,
                                         has_time ? "a time such as 2ms, or a share such as 0.5%; "
                                                    "nothing shows all"
                                                  : "a share such as 0.5%; nothing shows all",
                                         &has_time, .accept = accept_threshold});
}

static bool accept_count(struct browser *browser, const char *text, void *context)
{
    (void)context;
    return browser_set(browser, SETTING_COUNT_THRESHOLD, text[0] ? text : "0");
}

void ask_count_threshold(struct browser *browser)
{
    prompt_run(browser, &(struct prompt){"hide rows with a count below: ", PROMPT_AMOUNT,
                                         "a number of calls or samples; nothing shows all",
                                         .accept = accept_count});
}

static void travel(struct browser *browser, struct settings_stack *from, struct settings_stack *to,
                   const char *verb)
{
    if (!from->list.count) {
        browser_say(browser, ROLE_WARNING, "nothing to %s", verb);
        return;
    }
    struct settings now = *browser_settings(browser);
    struct scene_request request = browser_request(browser);
    request.wish.settings = array_last(&from->list);
    /* The view stays, unless another metric might not suit it. */
    if (request.wish.settings.metric == now.metric) {
        request.wish.settings.view = now.view;
        request.wish.settings.set_by[SETTING_VIEW] = now.set_by[SETTING_VIEW];
    }
    if (browser_show(browser, request)) {
        from->list.count--;
        array_push(&to->list, now);
    }
}

void undo(struct browser *browser)
{
    travel(browser, &browser->undo, &browser->redo, "undo");
}

void redo(struct browser *browser)
{
    travel(browser, &browser->redo, &browser->undo, "redo");
}

void clear_filters(struct browser *browser)
{
    struct settings settings = *browser_settings(browser);
    struct error error = {0};
    for (enum setting_id id = SETTING_FOCUS; id <= SETTING_FILTER; id++)
        if (settings_has(&settings, id))
            settings_set(&settings, id, "", SET_BY_SCREEN, &error);
    settings.thread = settings.zoom = NULL;
    settings.recursion = RECURSION_KEEP;
    browser_change(browser, &settings);
}

/* An earlier zoom names a node of a tree that is gone. */
static void forget_zooms(struct settings_stack *stack)
{
    for (size_t i = 0; i < stack->list.count; i++)
        stack->list.items[i].zoom = NULL;
}

void reload(struct browser *browser)
{
    const struct text_list *files = &browser_settings(browser)->files;
    for (size_t i = 0; i < files->count; i++) {
        struct stat status;
        const char *path = files->items[i];
        if (strcmp(path, "-") == 0 ||
            (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
            browser_say(browser, ROLE_WARNING, "%s can be read only once", load_display_name(path));
            return;
        }
    }
    struct scene_request request = browser_request(browser);
    request.reloads = true;
    if (!browser_show(browser, request))
        return;
    forget_zooms(&browser->undo);
    forget_zooms(&browser->redo);
    if (!browser->message.size)
        browser_say(browser, ROLE_TEXT, "reloaded");
}
