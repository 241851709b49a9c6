/* The terminal: taking it over, reading from it, and giving it back on every way out. */
#pragma once

#include "config/keys.h"

enum event_kind {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_CLICK,
    EVENT_DRAG,
    EVENT_RELEASE,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_RESIZE,
};

struct event {
    enum event_kind kind;
    keystroke key;
    int line, column; /* of the mouse */
};

/* Keys come from /dev/tty, so that the profile may come from standard input. */
bool terminal_start(const struct settings *settings, struct error *error);
void terminal_stop(void);

/* Waits for the next event, queued ones first. A fatal signal, or the loss of the
 * terminal, ends the program here. */
struct event terminal_read(void);

/* The same for new events only. It gives EVENT_NONE after so many milliseconds (unless they are
 * negative), or once `wake` can be read (unless it is -1). */
struct event terminal_poll(int milliseconds, int wake);

/* Keeps an event for terminal_read(). */
void terminal_queue_event(struct event event);

/* Whether terminal_read() would return at once, so that drawing now would be wasted. */
bool terminal_has_input(void);

/* Lends the terminal to a program, given by its arguments, and returns its wait status or -1. */
int terminal_run(const char *const *arguments);

/* Asks the terminal to put the text in its clipboard. */
void terminal_copy(struct span text);
