/* Filtering and grouping by the selected label, and pinning a selection as OLD. */
#include "model/view/labels.h"

#include "model/filter/pattern.h"
#include "tui/screen/baseline.h"
#include "tui/screen/commands/commands.h"

/* The key of the selected row, in the settings' pool. If it is no label, says so and gives NULL. */
static const char *selected_key(struct browser *browser, struct settings *settings)
{
    const struct row *row = browser_row(browser);
    if (row && row->kind == ROW_LABEL)
        return settings_keep(settings, label_row_key(browser_tree(browser)->view, row));
    browser_say(browser, ROLE_WARNING, "select a value in the labels view first");
    return NULL;
}

static void remove_filters(struct settings *settings, const char *key)
{
    struct label_filter_list *list = &settings->labels[SIDE_NEW];
    struct label_filter *kept = settings_allocate(settings, list->count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].key, key) != 0)
            kept[count++] = list->items[i];
    *list = (struct label_filter_list){kept, count};
}

static void filter_by_label(struct browser *browser, bool drops)
{
    struct settings settings = *browser_settings(browser);
    const char *key = selected_key(browser, &settings);
    if (!key)
        return;
    if (!drops)
        remove_filters(&settings, key);
    if (baseline_is_pinned(&settings, browser->scene->recording))
        baseline_keep_all_values(&settings, key);
    struct buffer exact = {0}, text = {0};
    pattern_add_exact(
        &exact, frame_name(browser->scene->recording->symbols, browser_row(browser)->source.frame));
    /* A label's pattern matches as a whole anyway. */
    struct span pattern = buffer_span(&exact);
    span_take_prefix(&pattern, SPAN("^"));
    span_take_suffix(&pattern, SPAN("$"));
    buffer_printf(&text, "%s%s=", key, drops ? "!" : "");
    buffer_add(&text, pattern);
    struct error error = {0};
    if (settings_set(&settings, SETTING_LABEL, buffer_text(&text), SET_BY_SCREEN, &error))
        browser_change(browser, &settings);
    else
        browser_complain(browser, &error);
    buffer_free(&exact);
    buffer_free(&text);
}

void keep_label(struct browser *browser)
{
    filter_by_label(browser, false);
}

void drop_label(struct browser *browser)
{
    filter_by_label(browser, true);
}

/* The groups are levels of the call tree, so that is shown. */
void group_by_label(struct browser *browser)
{
    struct settings settings = *browser_settings(browser);
    const char *key = selected_key(browser, &settings);
    if (!key)
        return;
    bool is_grouped = settings.group_by.count == 1 && strcmp(settings.group_by.items[0], key) == 0;
    if (browser_set(browser, SETTING_GROUP_BY, is_grouped ? "" : key))
        browser_set(browser, SETTING_VIEW, view_names[VIEW_TOP_DOWN]);
}

void toggle_pin(struct browser *browser)
{
    const struct scene *scene = browser->scene;
    struct settings settings = scene->spec.settings;
    if (scene->recording->has_old_side) {
        browser_say(browser, ROLE_WARNING, "cannot pin: this diff already has an OLD file");
        return;
    }
    if (baseline_is_pinned(&settings, scene->recording)) {
        baseline_unpin(&settings);
        browser_change(browser, &settings);
        return;
    }
    baseline_pin(&settings, scene);
    /* The labels view has to list the other values again, for one to be chosen. */
    struct label_filter_list labels = settings.labels[SIDE_NEW];
    if (settings.view == VIEW_LABELS && labels.count)
        remove_filters(&settings, labels.items[labels.count - 1].key);
    if (browser_change(browser, &settings))
        browser_say(browser, ROLE_TEXT, "pinned as OLD: now select another range or label");
}
