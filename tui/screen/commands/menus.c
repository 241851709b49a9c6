/* Choosing a metric, a thread or a scaling from a list. */
#include "model/base/number.h"
#include "model/base/text.h"
#include "model/filter/pattern.h"
#include "model/totals.h"
#include "tui/screen/commands/commands.h"
#include "tui/session.h"

enum { NOTE_WIDTH = 12 };

struct menu {
    struct page *page;
    struct buffer note; /* for the next choice: it stands before the label */
    size_t current;
};

static struct menu menu_new(enum action opener, const char *title)
{
    struct menu menu = {page_new(opener, title)};
    menu.page->is_menu = true;
    return menu;
}

static void offer(struct menu *menu, struct span label, enum setting_id setting, const char *value,
                  bool is_current)
{
    struct buffer lead = {0};
    buffer_add_text(&lead, is_current ? " *" : "  ");
    buffer_repeat(&lead, ' ', NOTE_WIDTH - MIN(text_width(buffer_span(&menu->note)), NOTE_WIDTH));
    buffer_printf(&lead, "%s  ", buffer_text(&menu->note));
    if (is_current)
        menu->current = menu->page->lines.count;
    struct page_line *line =
        page_add(menu->page, ROLE_SETTING, buffer_span(&lead), ROLE_TEXT, label);
    line->setting = setting;
    line->value = xstrdup(value);
    menu->note.size = 0;
    buffer_free(&lead);
}

static void show_menu(struct browser *browser, struct menu *menu)
{
    buffer_free(&menu->note);
    page_start_at(menu->page, menu->current);
    browser_overlay(browser, menu->page);
}

void choose_metric(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    struct menu menu = menu_new(ACTION_METRIC, "Metric");
    for (metric_id id = 0; id < view->profile->metrics.count; id++) {
        const struct metric *metric = profile_metric(view->profile, id);
        metric_add_compact(&menu.note, metric,
                           metric_amount(metric, metric->grand_total[SIDE_NEW]));
        offer(&menu, span_of(metric->name), SETTING_METRIC, metric->name,
              id == view->options.metric);
    }
    show_menu(browser, &menu);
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
        offer(menu, name, SETTING_THREAD, buffer_text(&pattern),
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
    struct menu menu = menu_new(ACTION_THREADS, "Threads");
    offer(&menu, SPAN("all threads"), SETTING_THREAD, "", !settings->thread);
    offer(&menu, merged ? SPAN("keep them apart") : SPAN("merge them"), SETTING_MERGE_THREADS,
          merged ? "false" : "true", false);
    struct profile *profile = select_all_threads(scene);
    if (profile)
        offer_threads(&menu, profile, browser_tree(browser)->view->options.metric,
                      settings->thread);
    profile_release(profile);
    show_menu(browser, &menu);
}

static void offer_anchor(struct menu *menu, const struct symbols *symbols, frame_id frame,
                         const struct normalize *now)
{
    struct buffer label = {0}, value = {0};
    buffer_add_text(&label, "take this as unchanged: ");
    buffer_add(&label, frame_name(symbols, frame));
    buffer_add_text(&value, "anchor:");
    size_t start = value.size;
    pattern_add_function(&value, symbols, frame_function_id(symbols, frame));
    buffer_add_text(&menu->note, "anchor");
    offer(menu, buffer_span(&label), SETTING_NORMALIZE, buffer_text(&value),
          now->mode == NORMALIZE_ANCHOR && strcmp(now->anchor, buffer_text(&value) + start) == 0);
    buffer_free(&label);
    buffer_free(&value);
}

void choose_scaling(struct browser *browser)
{
    const struct profile *profile = browser->scene->shown;
    if (!profile_is_diff(profile)) {
        browser_say(browser, ROLE_WARNING,
                    "only a diff is scaled: pin a range, or start with --diff OLD NEW");
        return;
    }
    const struct normalize *now = &browser_settings(browser)->normalize;
    struct menu menu =
        menu_new(ACTION_NORMALIZE, "Scale OLD (:normalize takes any factor or regex)");
    buffer_add_text(&menu.note, "none");
    offer(&menu, SPAN("compare the numbers as they were recorded"), SETTING_NORMALIZE, "none",
          now->mode == NORMALIZE_NONE);
    buffer_add_text(&menu.note, "total");
    offer(&menu, SPAN("make the grand totals equal"), SETTING_NORMALIZE, "total",
          now->mode == NORMALIZE_TOTAL);
    const struct row *row = browser_row(browser);
    if (row && row->kind == ROW_FUNCTION)
        offer_anchor(&menu, profile->symbols, row->source.frame, now);
    show_menu(browser, &menu);
}
