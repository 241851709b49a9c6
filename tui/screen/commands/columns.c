/* The order of rows, and how their numbers and names are shown. */
#include "tui/screen/commands/commands.h"

enum { NAME_SCROLL_STEP = 16 };

static void set_order(struct browser *browser, enum sort_key key, bool reverse)
{
    struct settings settings = *browser_settings(browser);
    struct error error = {0};
    if (key != browser_tree(browser)->view->options.sort)
        settings_set(&settings, SETTING_SORT, sort_names[key], SET_BY_SCREEN, &error);
    if (reverse != settings.reverse)
        settings_set(&settings, SETTING_REVERSE, reverse ? "true" : "false", SET_BY_SCREEN, &error);
    if (browser_change(browser, &settings))
        browser_say(browser, ROLE_TEXT, "sorted by %s%s", sort_names[key],
                    reverse ? ", reversed" : "");
}

void sort_by(struct browser *browser, enum sort_key key)
{
    const struct view_options *options = &browser_tree(browser)->view->options;
    if (key != SORT_KEY_COUNT)
        set_order(browser, key, key == options->sort && !options->reverse);
}

static bool can_sort_by(const struct profile *profile, enum sort_key key)
{
    if (key == SORT_CALLS)
        return metrics_calls(&profile->metrics) != NO_METRIC;
    return key == SORT_DELTA ? profile_is_diff(profile) : key != SORT_DEFAULT;
}

void cycle_sort(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    enum sort_key key = view->options.sort;
    do
        key = (key + 1) % SORT_KEY_COUNT;
    while (!can_sort_by(view->profile, key));
    set_order(browser, key, false);
}

void reverse_sort(struct browser *browser)
{
    sort_by(browser, browser_tree(browser)->view->options.sort);
}

void toggle_percent_base(struct browser *browser)
{
    bool of_filtered = !browser_settings(browser)->percent_of_filtered;
    if (browser_set(browser, SETTING_PERCENT_OF_FILTERED, of_filtered ? "true" : "false"))
        browser_say(browser, ROLE_TEXT, "percentages are of %s",
                    of_filtered ? "what the filters leave" : "the whole profile");
}

void toggle_full_names(struct browser *browser)
{
    browser->full_names = !browser->full_names;
    browser->name_scroll = 0;
    browser_say(browser, ROLE_TEXT, "names are %s",
                browser->full_names ? "shown in full" : "shortened");
}

void scroll_names_back(struct browser *browser)
{
    browser->name_scroll -= MIN(browser->name_scroll, NAME_SCROLL_STEP);
}

void scroll_names_on(struct browser *browser)
{
    browser->full_names = true;
    browser->name_scroll += NAME_SCROLL_STEP;
}
