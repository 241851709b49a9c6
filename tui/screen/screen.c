#include "tui/screen/screen.h"

#include <stdio.h>
#include <unistd.h>

#include "tui/messages.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/frame.h"
#include "tui/screen/mouse.h"

enum { MOST_SAMPLES_LIT_AT_ONCE = 200000 };

static void handle(struct browser *browser, struct event event)
{
    if (event.kind == EVENT_RESIZE)
        return;
    if (event.kind != EVENT_RELEASE && event.kind != EVENT_DRAG)
        browser->message.size = 0;
    if (event.kind != EVENT_KEY) {
        mouse_handle(browser, event);
        return;
    }
    enum action action = keymap_action(browser->keymap, event.key);
    if (action != ACTION_NONE)
        commands_run(browser, action);
}

/* To light a function, every sample is read. If they are many, the selection moves first. */
static void show(struct browser *browser)
{
    const struct overview *overview = browser->scene->overview;
    bool is_slow = overview && overview->strip.cells &&
                   overview->timeline->samples.count > MOST_SAMPLES_LIT_AT_ONCE;
    if (!is_slow)
        overview_highlight(browser->scene);
    do {
        frame_draw(browser, true);
        canvas_show();
    } while (is_slow && !terminal_has_input() && overview_highlight(browser->scene));
}

/* Keys that arrive faster than frames can leave are all taken before the next frame is sent. */
static void browse(struct browser *browser)
{
    while (!browser->is_done) {
        frame_lay_out(browser);
        if (!terminal_has_input())
            show(browser);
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
    fputs(buffer_text(&browser.exit_message), stdout);
    browser_free(&browser);
    return is_open ? STATUS_OK : STATUS_ERROR;
}
