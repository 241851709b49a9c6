/* Choosing a metric, a column, a thread or a scaling from a list. */
#include "model/base/number.h"
#include "model/filter/pattern.h"
#include "model/totals.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/menu.h"
#include "tui/session.h"

void choose_metric(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    struct menu *menu = menu_new(ACTION_METRIC, "Metric");
    for (metric_id id = 0; id < view->profile->metrics.count; id++) {
        const struct metric *metric = profile_metric(view->profile, id);
        metric_add_compact(&menu->note, metric,
                           metric_amount(metric, metric->grand_total[SIDE_NEW]));
        menu_offer(menu, span_of(metric->name), SETTING_METRIC, metric->name,
                   id == view->options.metric);
    }
    menu_show(browser, menu);
}

static void offer_column(struct menu *menu, const struct view *view, const char *note,
                         const char *name)
{
    for (size_t i = 0; i < view->options.column_count; i++)
        if (strcmp(view->options.columns[i].name, name) == 0)
            return;
    buffer_add_text(&menu->note, note);
    menu_offer(menu, span_of(name), SETTING_COLUMN, name, false);
}

void choose_column(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    const struct metrics *metrics = &view->profile->metrics;
    if (metrics->count < 2) {
        browser_say(browser, ROLE_WARNING, "the profile has only one metric");
        return;
    }
    struct menu *menu = menu_new(ACTION_COLUMN, "Add a column (:column takes any ratio)");
    struct buffer ratio = {0};
    for (metric_id id = 0; id < metrics->count; id++) {
        if (id == view->options.metric)
            continue;
        const char *names[] = {metrics->items[id].name, view_metric(view)->name};
        offer_column(menu, view, "metric", names[0]);
        for (size_t first = 0; first < ARRAY_LEN(names); first++) {
            ratio.size = 0;
            buffer_printf(&ratio, "%s/%s", names[first], names[1 - first]);
            offer_column(menu, view, "ratio", buffer_text(&ratio));
        }
    }
    if (view->options.column_count)
        menu_offer(menu, SPAN("remove the columns that were added"), SETTING_COLUMN, "", false);
    buffer_free(&ratio);
    menu_show(browser, menu);
}

static int heavier_first(const void *left, const void *right, void *totals)
{
    node_id a = *(const node_id *)left, b = *(const node_id *)right;
    const int64_t *total = totals;
    int order = COMPARE(magnitude(total[b]), magnitude(total[a]));
    return order ? order : COMPARE(a, b);
}

/* A row for each thread, whatever the screen shows of them. */
static struct profile *select_all_threads(const struct scene *scene)
{
    struct settings settings = scene->spec.settings;
    struct error error = {0};
    settings.thread = NULL;
    settings.group_by = (struct text_list){0};
    settings_set(&settings, SETTING_MERGE_THREADS, "false", SET_BY_SCREEN, &error);
    return session_same_selection(&settings, &scene->spec.settings)
               ? profile_share(scene->selected)
               : session_select(&settings, scene->recording, NULL, &error);
}

static void offer_threads(struct menu *menu, const struct profile *profile, metric_id id,
                          const char *current)
{
    ARRAY(node_id) threads = {0};
    for (node_id node = 1; node < profile->stacks.count; node = profile->stacks.ends[node])
        if (!node_is_call(profile, node))
            array_push(&threads, node);
    const struct metric *metric = profile_metric(profile, id);
    const int64_t *totals = totals_by_node(profile, id, SIDE_NEW);
    if (threads.count)
        qsort_r(threads.items, threads.count, sizeof *threads.items, heavier_first, (void *)totals);
    struct buffer pattern = {0};
    for (size_t i = 0; i < threads.count; i++) {
        struct span name =
            frame_name(profile->symbols, profile->stacks.nodes[threads.items[i]].frame);
        pattern.size = 0;
        pattern_add_exact(&pattern, name);
        if (!metric->per_node)
            metric_add_compact(&menu->note, metric,
                               metric_amount(metric, totals[threads.items[i]]));
        menu_offer(menu, name, SETTING_THREAD, buffer_text(&pattern),
                   span_equal(span_of(current), buffer_span(&pattern)));
    }
    buffer_free(&pattern);
    array_free(&threads);
}

void choose_thread(struct browser *browser)
{
    const struct scene *scene = browser->scene;
    if (!recording_has_key(scene->recording, LABEL_THREAD)) {
        browser_say(browser, ROLE_WARNING, "the profile names no threads");
        return;
    }
    const struct settings *settings = &scene->spec.settings;
    bool merged = session_merges_threads(settings, scene->recording);
    struct menu *menu = menu_new(ACTION_THREADS, "Threads");
    menu_offer(menu, SPAN("all threads"), SETTING_THREAD, "", !settings->thread);
    menu_offer(menu, merged ? SPAN("keep them apart") : SPAN("merge them"), SETTING_MERGE_THREADS,
               merged ? "false" : "true", false);
    struct profile *profile = select_all_threads(scene);
    if (profile)
        offer_threads(menu, profile, browser_tree(browser)->view->options.metric, settings->thread);
    profile_release(profile);
    menu_show(browser, menu);
}

static void offer_anchor(struct menu *menu, const struct symbols *symbols, frame_id frame,
                         const struct normalize *now)
{
    struct buffer label = {0}, value = {0};
    buffer_add_text(&label, "assume that this is unchanged: ");
    buffer_add(&label, frame_name(symbols, frame));
    buffer_add_text(&value, "anchor:");
    size_t start = value.size;
    pattern_add_function(&value, symbols, frame_function_id(symbols, frame));
    buffer_add_text(&menu->note, "anchor");
    menu_offer(menu, buffer_span(&label), SETTING_NORMALIZE, buffer_text(&value),
               now->mode == NORMALIZE_ANCHOR &&
                   strcmp(now->anchor, buffer_text(&value) + start) == 0);
    buffer_free(&label);
    buffer_free(&value);
}

void choose_scaling(struct browser *browser)
{
    const struct profile *profile = browser->scene->shown;
    if (!profile_is_diff(profile)) {
        browser_say(browser, ROLE_WARNING,
                    "only a diff can be scaled: compare with another file or pin a range first");
        return;
    }
    const struct normalize *now = &browser_settings(browser)->normalize;
    struct menu *menu =
        menu_new(ACTION_NORMALIZE, "Scale OLD (:normalize takes any factor or regex)");
    buffer_add_text(&menu->note, "none");
    menu_offer(menu, SPAN("compare the numbers as they were recorded"), SETTING_NORMALIZE, "none",
               now->mode == NORMALIZE_NONE);
    buffer_add_text(&menu->note, "total");
    menu_offer(menu, SPAN("make the grand totals equal"), SETTING_NORMALIZE, "total",
               now->mode == NORMALIZE_TOTAL);
    const struct row *row = browser_row(browser);
    if (row && row->kind == ROW_FUNCTION)
        offer_anchor(menu, profile->symbols, row->source.frame, now);
    menu_show(browser, menu);
}
