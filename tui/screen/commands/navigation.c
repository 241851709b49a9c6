/* Going into panes and zooms, and back out. */
#include "model/filter/zoom.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/details.h"
#include "tui/session.h"

static bool show_subject(struct browser *browser, function_id subject)
{
    struct scene_request request = browser_request(browser);
    request.spec.subject = subject;
    return browser_show(browser, request);
}

void show_callers(struct browser *browser)
{
    function_id function = browser_function(browser), before = browser->scene->spec.subject;
    if (function && function != before && show_subject(browser, function) && before)
        array_push(&browser->earlier_subjects, before);
}

void toggle_details(struct browser *browser)
{
    struct page *shown = browser->details;
    browser->details = shown ? NULL : details_page(browser->scene);
    page_free(shown);
}

static void next_view(struct browser *browser)
{
    unsigned kind = browser_settings(browser)->view;
    bool adds_up = !view_metric(browser_tree(browser)->view)->per_node;
    do
        kind = kind + 1 < MAIN_VIEW_COUNT ? kind + 1 : 0;
    while ((!adds_up && view_methods[kind]->needs_sums) ||
           !scene_offers_view(browser->scene, kind));
    browser_set(browser, SETTING_VIEW, view_names[kind]);
}

void next_pane(struct browser *browser)
{
    struct scene *scene = browser->scene;
    if (!scene->spec.subject && !browser->details) {
        next_view(browser);
    } else if (scene->focus == TREE_CALLERS && !browser->details_have_focus) {
        scene->focus = TREE_CALLEES;
    } else if (browser->details && !browser->details_have_focus) {
        page_free(browser->details);
        browser->details = details_page(scene);
        browser->details_have_focus = true;
    } else {
        browser->details_have_focus = false;
        scene->focus = scene->spec.subject ? TREE_CALLERS : TREE_MAIN;
    }
}

void zoom_in(struct browser *browser)
{
    /* A zoom is into one place in the call tree, which other views do not have. */
    if (!view_is_top_down(browser_tree(browser)->view) &&
        !(browser_function(browser) &&
          browser_set(browser, SETTING_VIEW, view_names[VIEW_TOP_DOWN])))
        return;
    const struct scene *scene = browser->scene;
    node_id node = scene_node_of(scene, browser_row(browser));
    if (node == NO_NODE)
        browser_say(browser, ROLE_WARNING, "select a function or a thread first");
    if (node == NO_NODE || node == scene->zoomed)
        return;
    struct buffer name = {0};
    zoom_describe(&name, scene->filtered, node);
    if (browser_set(browser, SETTING_ZOOM, buffer_text(&name)) && browser_row(browser))
        browser_row(browser)->open = true;
    buffer_free(&name);
}

/* The latest earlier zoom that holds the present one, or "" for none. */
static const char *outer_zoom(const struct browser *browser)
{
    const struct scene *scene = browser->scene;
    const char *tried = scene->spec.settings.zoom;
    for (size_t i = browser->undo.list.count; i--;) {
        const struct settings *earlier = &browser->undo.list.items[i].before;
        if (!earlier->zoom || !session_same_projection(earlier, &scene->spec.settings))
            break;
        if (earlier->zoom == tried)
            continue;
        tried = earlier->zoom;
        node_id node = zoom_find(scene->filtered, tried, &(struct error){0});
        if (node < scene->zoomed && scene->zoomed < scene->filtered->stacks.ends[node])
            return tried;
    }
    return "";
}

void zoom_out(struct browser *browser)
{
    browser_set(browser, SETTING_ZOOM, outer_zoom(browser));
}

void go_back(struct browser *browser)
{
    const struct scene_spec *spec = &browser->scene->spec;
    if (browser->earlier_subjects.count) {
        if (show_subject(browser, array_last(&browser->earlier_subjects)))
            browser->earlier_subjects.count--;
    } else if (spec->subject) {
        show_subject(browser, NO_FUNCTION);
    } else if (spec->settings.zoom) {
        zoom_out(browser);
    } else if (spec->search) {
        struct scene_request request = browser_request(browser);
        request.spec.search = NULL;
        browser_show(browser, request);
    } else if (browser->details) {
        toggle_details(browser);
    } else if (spec->settings.times[SIDE_NEW].is_set && browser->scene->duration) {
        leave_range(browser);
    }
}

void close_or_quit(struct browser *browser)
{
    if (browser->details)
        toggle_details(browser);
    else if (browser->scene->spec.subject)
        show_subject(browser, NO_FUNCTION);
    else
        browser->is_done = true;
}
