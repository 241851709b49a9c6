/* Searching as the user types, and going from match to match. */
#include <wctype.h>

#include "config/values.h"
#include "model/base/text.h"
#include "model/filter/pattern.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/frame.h"
#include "tui/screen/work.h"

bool add_typed_pattern(struct browser *browser, struct buffer *out, const char *typed)
{
    /* Checked as it was typed, so that an error's offset is right. */
    struct error error = {0};
    if (!check_pattern(typed, &error))
        return browser_complain(browser, &error);
    bool has_capital = false, is_escaped = false;
    for (struct span rest = span_of(typed); rest.size;) {
        struct character c = text_decode(rest);
        has_capital |= !is_escaped && iswupper(c.code);
        is_escaped = !is_escaped && c.code == '\\';
        rest = span_skip(rest, c.size);
    }
    buffer_printf(out, "%s%s", has_capital ? "" : IGNORING_CASE, typed);
    return true;
}

struct match_job {
    struct view *view;
    struct row *row; /* where to start, or NULL for the best; then what was found */
    bool forward;
};

static void find_match(void *context, struct progress *progress)
{
    struct match_job *job = context;
    const struct search *search = job->view->options.search;
    job->row = job->row ? outline_find_match(job->view, job->row, search, job->forward, progress)
                        : outline_first_match(job->view, search, progress);
}

static void go_to_match(struct browser *browser, struct row *from, bool forward)
{
    struct tree *tree = browser_tree(browser);
    struct match_job job = {tree->view, from, forward};
    if (!browser->scene->search) {
        browser_say(browser, ROLE_WARNING, "nothing has been searched for");
        return;
    }
    bool cancelled = work_run("Searching", find_match, &job);
    frame_lay_out(browser);
    if (job.row)
        tree_select(tree, job.row);
    else
        browser_say(browser, ROLE_WARNING,
                    cancelled                         ? CANCELLED_MESSAGE
                    : browser->scene->found_functions ? "no match among the rows of this view"
                                                      : "no function matches");
}

void next_match(struct browser *browser)
{
    go_to_match(browser, browser_row(browser), true);
}

void previous_match(struct browser *browser)
{
    go_to_match(browser, browser_row(browser), false);
}

/* Each attempt starts from the scene before the prompt, so that it leaves nothing open for the
 * next. */
struct attempt {
    struct scene *origin;
    struct buffer shown; /* the pattern of the attempt that is on the screen */
};

static void show_attempt(struct browser *browser, struct attempt *attempt, struct scene *scene)
{
    if (browser->scene != attempt->origin)
        scene_free(browser->scene);
    browser->scene = scene;
    attempt->shown.size = 0;
}

static bool try_pattern(struct browser *browser, const char *text, void *context)
{
    struct attempt *attempt = context;
    if (!text[0])
        show_attempt(browser, attempt, attempt->origin);
    if (span_equal(buffer_span(&attempt->shown), span_of(text)))
        return true;
    struct buffer pattern = {0};
    struct scene *scene = NULL;
    if (add_typed_pattern(browser, &pattern, text)) {
        struct scene_request request = {attempt->origin->spec, attempt->origin};
        request.spec.search = settings_keep(&request.spec.settings, buffer_span(&pattern));
        scene = browser_make(browser, request);
    }
    buffer_free(&pattern);
    if (!scene)
        return false;
    show_attempt(browser, attempt, scene);
    buffer_add_text(&attempt->shown, text);
    go_to_match(browser, NULL, true);
    return true;
}

static void preview_pattern(struct browser *browser, const char *text, void *context)
{
    try_pattern(browser, text, context);
}

void ask_search(struct browser *browser)
{
    struct attempt attempt = {browser->scene};
    if (!prompt_run(
            browser,
            &(struct prompt){"/", PROMPT_PATTERN,
                             "a regex for names, files and modules; Up recalls the last pattern",
                             &attempt, .preview = preview_pattern, .accept = try_pattern}))
        show_attempt(browser, &attempt, attempt.origin);
    if (browser->scene != attempt.origin)
        scene_free(attempt.origin);
    buffer_free(&attempt.shown);
}
