/* Filters and thresholds. */
#include "model/filter/pattern.h"
#include "model/filter/regroup.h"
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

static void filter_function(struct browser *browser, enum setting_id id)
{
    function_id function = browser_function(browser);
    if (!function)
        return;
    struct buffer pattern = {0};
    pattern_add_function(&pattern, browser->scene->shown->symbols, function);
    browser_set(browser, id, buffer_text(&pattern));
    buffer_free(&pattern);
}

void show_from_function(struct browser *browser)
{
    filter_function(browser, SETTING_SHOW_FROM);
}

void ignore_function(struct browser *browser)
{
    if (browser_row(browser) && browser_row(browser)->kind == ROW_LABEL)
        drop_label(browser);
    else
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

static bool is_library(struct span module)
{
    return span_search(span_base_name(module), SPAN(".so")) || span_starts_with(module, SPAN("[k"));
}

/* The module of Java, Go or Rust code is the whole program, so there the package is hidden. */
void hide_module(struct browser *browser)
{
    const struct symbols *symbols = browser->scene->shown->symbols;
    function_id function = function_of_line(symbols, browser_function(browser));
    struct function_spec spec = symbols_function_spec(symbols, function);
    struct span package = granule_of(&spec, GRANULARITY_PACKAGE);
    struct buffer pattern = {0};
    if (spec.flags & FUNCTION_GRANULE)
        pattern_add_function(&pattern, symbols, function);
    else if (package.size && !is_library(spec.module))
        pattern_add_granule(&pattern, package, GRANULARITY_PACKAGE);
    else if (spec.module.size || spec.file.size)
        pattern_add_exact(&pattern, spec.module.size ? spec.module : spec.file);
    if (pattern.size)
        browser_set(browser, SETTING_HIDE, buffer_text(&pattern));
    else if (function)
        browser_say(browser, ROLE_WARNING,
                    "the profile names no module, package or file for this function");
    buffer_free(&pattern);
}

/* From the coarsest down, past those that the profile has no names for. */
void cycle_granularity(struct browser *browser)
{
    static const enum granularity after[GRANULARITY_COUNT] = {
        [GRANULARITY_FUNCTION] = GRANULARITY_MODULE,
        [GRANULARITY_MODULE] = GRANULARITY_PACKAGE,
        [GRANULARITY_PACKAGE] = GRANULARITY_FILE,
        [GRANULARITY_FILE] = GRANULARITY_LINE,
        [GRANULARITY_LINE] = GRANULARITY_FUNCTION};
    enum granularity now = browser_settings(browser)->granularity, next = after[now];
    while (!profile_has_granularity(browser->scene->selected, next))
        next = after[next];
    if (next == now)
        browser_say(browser, ROLE_WARNING,
                    "the profile names no modules, packages, files or lines");
    else if (browser_set(browser, SETTING_GRANULARITY, granularity_names[next]))
        browser_say(browser, ROLE_TEXT, "each row is a %s", granularity_names[next]);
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
    bool has_time = metrics_time(&view->profile->metrics, view->options.metric) != NO_METRIC;
    prompt_run(browser,
               &(struct prompt){
                   "hide rows below: ", PROMPT_AMOUNT,
                   has_time
                       ? "a time such as 2ms, or a share such as 0.5%; leave empty to show all rows"
                       : "a share such as 0.5%; leave empty to show all rows",
                   &has_time, .accept = accept_threshold});
}

static bool accept_count(struct browser *browser, const char *text, void *context)
{
    (void)context;
    return browser_set(browser, SETTING_COUNT_THRESHOLD, text[0] ? text : "0");
}

void ask_count_threshold(struct browser *browser)
{
    prompt_run(browser,
               &(struct prompt){"hide rows with a count below: ", PROMPT_AMOUNT,
                                "a number of calls or samples; leave empty to show all rows",
                                .accept = accept_count});
}

void clear_filters(struct browser *browser)
{
    struct settings settings = *browser_settings(browser);
    struct error error = {0};
    for (enum setting_id id = SETTING_TIME; id <= SETTING_FILTER; id++)
        if (settings_has(&settings, id))
            settings_set(&settings, id, "", SET_BY_SCREEN, &error);
    settings.thread = settings.zoom = NULL;
    settings.recursion = RECURSION_KEEP;
    browser_change(browser, &settings);
}
