#include "tui/screen/screen.h"

#include <stdio.h>
#include <unistd.h>

#include "tui/messages.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/frame.h"
#include "tui/screen/terminal/terminal.h"

enum { WHEEL_LINES = 3 };

static void give_focus(struct browser *browser, const struct pane *pane)
{
    struct scene *scene = browser->scene;
    browser->details_have_focus = browser->details && pane == &browser->details->pane;
    for (enum tree_id id = 0; id < TREE_COUNT; id++)
        if (scene->trees[id] && pane == &scene->trees[id]->pane)
            scene->focus = id;
    if (browser->overlay && pane != &browser->overlay->pane)
        browser_overlay(browser, NULL);
}

static void handle_mouse(struct browser *browser, struct event event)
{
    enum action tab = frame_tab_at(browser, event.line, event.column);
    struct pane *pane = frame_pane_at(browser, event.line);
    if (tab != ACTION_NONE && event.kind == EVENT_CLICK)
        commands_run(browser, tab);
    if (!pane)
        return;
    give_focus(browser, pane);
    if (event.kind == EVENT_CLICK)
        pane->kind->click(browser, pane, event.line - pane->top, event.column);
    else
        pane_scroll(pane, event.kind == EVENT_WHEEL_DOWN ? WHEEL_LINES : -WHEEL_LINES);
}

static void handle(struct browser *browser, struct event event)
{
    if (event.kind == EVENT_RESIZE)
        return;
    browser->message.size = 0;
    if (event.kind != EVENT_KEY) {
        handle_mouse(browser, event);
        return;
    }
    enum action action = keymap_action(browser->keymap, event.key);
    if (action != ACTION_NONE)
        commands_run(browser, action);
}

/* Keys that arrive faster than frames can leave are all taken before the next frame is sent. */
static void browse(struct browser *browser)
{
    while (!browser->is_done) {
        if (terminal_has_input()) {
            frame_lay_out(browser);
        } else {
            frame_draw(browser, true);
            canvas_show();
        }
        handle(browser, terminal_read());
    }
}

static bool check_files(const struct text_list *files, struct error *error)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i], "-") == 0 && isatty(STDIN_FILENO))
            return error_set(error, "standard input is the terminal: name a file, or pipe one in");
    return true;
}

enum exit_status screen_run(const struct settings *settings)
{
    struct error error = {0};
    if (!check_files(&settings->files, &error) || !terminal_start(settings, &error))
        return message_error(&error);
    canvas_start(settings);
    struct browser browser = {.keymap = keymap_of(settings)};
    bool is_open =
        browser_show(&browser, (struct scene_request){.spec.settings = *settings, .reloads = true});
    if (is_open)
        browse(&browser);
    terminal_stop();
    if (!is_open)
        fprintf(stderr, "ncprof: %s\n", buffer_text(&browser.message));
    fputs(buffer_text(&browser.farewell), stdout);
    browser_free(&browser);
    return is_open ? STATUS_OK : STATUS_ERROR;
}
