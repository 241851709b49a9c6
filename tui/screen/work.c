#include "tui/screen/work.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "model/base/parallel.h"
#include "tui/screen/terminal/canvas.h"
#include "tui/screen/terminal/terminal.h"

enum { PROGRESS_DELAY_MS = 200, REDRAW_MS = 200, BAR_CELLS = 20 };

struct work {
    work_function *function;
    void *context;
    struct progress progress;
    int done[2]; /* a pipe that is closed at the end */
};

static void *run(void *argument)
{
    struct work *work = argument;
    work->function(work->context, &work->progress);
    close(work->done[1]);
    return NULL;
}

static bool ends_within(const struct work *work, int milliseconds)
{
    return poll(&(struct pollfd){work->done[0], POLLIN, 0}, 1, milliseconds) > 0;
}

static void draw_progress(const char *label, const struct progress *progress, unsigned ticks)
{
    struct pen pen = pen_at(canvas_lines() - 1);
    uint64_t read = progress->bytes_read, expected = progress->bytes_expected;
    struct buffer text = {0};
    buffer_printf(&text, " %c %s ", "|/-\\"[ticks % 4], progress -> cancelled ? "Stopping" : label);
    pen_write(&pen, ROLE_TITLE, buffer_span(&text));
    text.size = 0;
    if (read)
        units_add_readable(&text, (amount)read, UNIT_BYTES);
    if (read && read <= expected) {
        for (uint64_t cell = 0; cell < BAR_CELLS; cell++) {
            bool is_done = cell < read * BAR_CELLS / expected;
            pen_say(&pen, is_done ? ROLE_BAR : ROLE_FAINT,
                    is_done ? canvas_glyphs()->bar[BAR_STEPS] : canvas_glyphs()->rule);
        }
        pen_say(&pen, ROLE_TEXT, " ");
        buffer_add_text(&text, " of ");
        units_add_readable(&text, (amount)expected, UNIT_BYTES);
    }
    pen_write(&pen, ROLE_TEXT, buffer_span(&text));
    pen_say(&pen, ROLE_FAINT, "  Esc cancels");
    pen_pad(&pen, pen.end);
    canvas_show();
    buffer_free(&text);
}

static void watch(struct work *work, const char *label)
{
    /* An Esc that was typed before there was anything to cancel was meant for something else. */
    for (struct event event; (event = terminal_poll(0, -1)).kind != EVENT_NONE;)
        terminal_queue_event(event);
    for (unsigned ticks = 0; !ends_within(work, 0); ticks++) {
        draw_progress(label, &work->progress, ticks);
        struct event event = terminal_poll(REDRAW_MS, work->done[0]);
        if (event.kind == EVENT_KEY && event.key == PRESS_ESCAPE)
            work->progress.cancelled = true;
        else
            terminal_queue_event(event);
    }
}

bool work_run(const char *label, work_function *function, void *context)
{
    struct work work = {.function = function, .context = context};
    if (pipe2(work.done, O_CLOEXEC) != 0)
        fatal("too many files are open");
    pthread_t thread = thread_start(run, &work);
    if (!ends_within(&work, PROGRESS_DELAY_MS))
        watch(&work, label);
    pthread_join(thread, NULL);
    close(work.done[0]);
    return work.progress.cancelled;
}
