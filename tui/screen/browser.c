#include "tui/screen/browser.h"

#include <sys/stat.h>

#include "model/base/text.h"
#include "model/totals.h"
#include "model/view/values.h"
#include "tui/annotate/instructions.h"
#include "tui/screen/baseline.h"
#include "tui/screen/work.h"
#include "tui/session.h"
#include "tui/table/shorten.h"

void browser_free(struct browser *browser)
{
    for (size_t kind = 0; kind < VIEW_KIND_COUNT; kind++)
        tree_free(browser->saved_views[kind]);
    for (size_t kind = 0; kind < PROMPT_KIND_COUNT; kind++)
        prompt_history_free(&browser->histories[kind]);
    scene_free(browser->scene);
    browser_overlay(browser, NULL);
    code_cache_free(browser->binaries);
    page_free(browser->details);
    array_free(&browser->earlier_subjects);
    array_free(&browser->undo.list);
    array_free(&browser->redo.list);
    buffer_free(&browser->message);
    buffer_free(&browser->exit_message);
}

function_id browser_function(struct browser *browser)
{
    const struct row *row = browser_row(browser);
    if (row && row->kind == ROW_FUNCTION)
        return row_function(browser_tree(browser)->view, row);
    browser_say(browser, ROLE_WARNING, "select a function first");
    return NO_FUNCTION;
}

struct pane *browser_pane(const struct browser *browser)
{
    return browser->overlay              ? &browser->overlay->pane
           : browser->details_have_focus ? &browser->details->overlay.pane
                                         : &browser_tree(browser)->pane;
}

void browser_say(struct browser *browser, enum role role, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    browser->message.size = 0;
    browser->message_role = role;
    text_add_safe(&browser->message, buffer_span(&text));
    buffer_free(&text);
}

bool browser_complain(struct browser *browser, const struct error *error)
{
    struct buffer text = {0};
    error_describe(error, &text);
    browser_say(browser, ROLE_ERROR, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}

static void show_warnings(struct browser *browser, bool of_profile_too)
{
    const struct origin *origin = browser->scene->selected->origin;
    struct buffer text = {0};
    if (of_profile_too && origin->incomplete)
        buffer_printf(&text, "; incomplete: %s", origin->incomplete);
    for (struct span rest = buffer_span(&browser->scene->unmatched); rest.size;) {
        buffer_add_text(&text, "; ");
        buffer_add(&text, span_take_until(&rest, '\n'));
    }
    for (size_t i = 0; of_profile_too && i < origin->warnings.count; i++)
        buffer_printf(&text, "; %s", origin->warnings.items[i]);
    if (text.size)
        browser_say(browser, ROLE_WARNING, "%s", buffer_text(&text) + strlen("; "));
    buffer_free(&text);
}

struct scene_request browser_request(const struct browser *browser)
{
    return (struct scene_request){.spec = browser->scene->spec, .from = browser->scene};
}

struct scene_job {
    struct scene_request request;
    struct scene *scene;
    struct error error;
};

static void make(void *context, struct progress *progress)
{
    struct scene_job *job = context;
    job->scene = scene_new(&job->request, progress, &job->error);
}

struct scene *browser_make(struct browser *browser, struct scene_request request)
{
    struct scene_job job = {request};
    job.request.earlier = browser->saved_views[request.spec.settings.view];
    bool cancelled = work_run(request.reloads ? "Reading" : "Working", make, &job);
    if (!job.scene && cancelled)
        browser_say(browser, ROLE_WARNING, CANCELLED_MESSAGE);
    else if (!job.scene)
        browser_complain(browser, &job.error);
    return job.scene;
}

/* A view is kept only while it shares the shown profile, so that it holds little memory. */
static void save_view(struct browser *browser, struct scene *old)
{
    enum view_kind kind = old->spec.settings.view;
    tree_free(browser->saved_views[kind]);
    browser->saved_views[kind] = old->trees[TREE_MAIN];
    browser->saved_views[kind]->view->options.search = NULL;
    old->trees[TREE_MAIN] = NULL;
    for (kind = 0; kind < VIEW_KIND_COUNT; kind++) {
        struct tree **saved = &browser->saved_views[kind];
        if (*saved && (kind == browser_settings(browser)->view ||
                       (*saved)->view->profile != browser->scene->shown)) {
            tree_free(*saved);
            *saved = NULL;
        }
    }
}

static bool can_read_again(struct browser *browser, const struct text_list *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct stat status;
        const char *path = files->items[i];
        if (strcmp(path, "-") == 0 ||
            (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
            browser_say(browser, ROLE_WARNING, "cannot reload: %s can be read only once",
                        load_display_name(path));
            return false;
        }
    }
    return true;
}

/* Zooms and bookmarks name nodes of a tree that is gone. */
static void forget_places(struct steps *steps)
{
    for (size_t i = 0; i < steps->list.count; i++) {
        struct step *step = &steps->list.items[i];
        step->before.zoom = NULL;
        step->from = step->to = (struct bookmark){0};
    }
}

/* What the first screen of a profile cannot show by itself. */
static void show_opening_hint(struct browser *browser)
{
    enum { NAME_WIDTH = 30 };
    const struct settings *settings = browser_settings(browser);
    const struct tree *tree = browser_tree(browser);
    if (settings->files.count == SIDE_COUNT && !settings->diff) {
        browser_say(browser, ROLE_WARNING,
                    "these two files are added up; ncprof --diff OLD NEW compares them");
        return;
    }
    if (!tree->cost_is_spread)
        return;
    const struct profile *profile = tree->view->profile;
    const struct cost *costs = totals_by_function(profile, tree->view->options.metric, SIDE_NEW);
    function_id hottest = NO_FUNCTION;
    for (function_id id = 0; id < profile->symbols->functions.count; id++)
        hottest = costs[id].self > costs[hottest].self ? id : hottest;
    if (hottest == NO_FUNCTION || costs[hottest].self < tree->view->root.cost[SIDE_NEW].total / 100)
        return;
    struct buffer name = {0}, key = {0};
    char *whole = text_safe_copy(function_name(profile->symbols, hottest));
    shorten_name(&name, span_of(whole), NAME_WIDTH, canvas_glyphs()->ellipsis);
    keymap_add_names(&key, browser->keymap, ACTION_FLAT, 1);
    browser_say(
        browser, ROLE_TEXT, "%s has the most self cost, %.1Lf%%; %s lists all functions",
        buffer_text(&name),
        view_percent(tree->view, view_amount(tree->view, costs[hottest].self, SIDE_NEW), SIDE_NEW),
        key.size ? buffer_text(&key) : ":view flat");
    free(whole);
    buffer_free(&name);
    buffer_free(&key);
}

bool browser_show(struct browser *browser, struct scene_request request)
{
    request.reloads |=
        browser->scene && !session_same_load(browser_settings(browser), &request.spec.settings);
    if (request.reloads && browser->scene && !can_read_again(browser, &request.spec.settings.files))
        return false;
    struct scene *scene = browser_make(browser, request), *old = browser->scene;
    if (!scene)
        return false;
    browser->scene = scene;
    if (request.reloads) {
        forget_places(&browser->undo);
        forget_places(&browser->redo);
    }
    if (!scene->spec.subject || !old || old->shown->symbols != scene->shown->symbols)
        browser->earlier_subjects.count = 0;
    if (!old || old->spec.settings.files.items != scene->spec.settings.files.items)
        show_opening_hint(browser);
    if (request.reloads || !session_same_projection(&old->spec.settings, &scene->spec.settings))
        show_warnings(browser, request.reloads);
    if (old)
        save_view(browser, old);
    scene_free(old);
    return true;
}

bool browser_change(struct browser *browser, const struct settings *settings)
{
    struct step step = {*browser_settings(browser), bookmark_of(browser->scene)};
    struct scene_request request = browser_request(browser);
    request.spec.settings = *settings;
    baseline_rescale(browser->scene, &request.spec.settings);
    if (!browser_show(browser, request))
        return false;
    step.to = bookmark_of(browser->scene);
    array_push(&browser->undo.list, step);
    browser->redo.list.count = 0;
    return true;
}

bool browser_set(struct browser *browser, enum setting_id id, const char *text)
{
    struct scene_request request = browser_request(browser);
    struct error error = {0};
    if (!settings_set(&request.spec.settings, id, text, SET_BY_SCREEN, &error))
        return browser_complain(browser, &error);
    if (id != SETTING_VIEW)
        return browser_change(browser, &request.spec.settings);
    /* A change of view is not a step to undo. */
    request.spec.subject = NO_FUNCTION;
    request.follows = true;
    return browser_show(browser, request);
}

void browser_overlay(struct browser *browser, struct overlay *overlay)
{
    if (browser->overlay)
        browser->overlay->free(browser->overlay);
    browser->overlay = overlay;
}
