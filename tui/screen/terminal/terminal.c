#include "tui/screen/terminal/terminal.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

#include "model/base/cleanup.h"
#include "model/base/process.h"
#include "tui/screen/terminal/keyboard.h"

static struct {
    SCREEN *screen;
    FILE *input;
    sigset_t usual_mask; /* our signals arrive only while we wait, so that none can be missed */
    ARRAY(struct event) queue;
    size_t next_queued;
} terminal;

static volatile sig_atomic_t fatal_signal, is_asked_to_stop;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        is_asked_to_stop = true;
    else
        fatal_signal = number;
}

static void catch_signal(int number, sigset_t *held)
{
    struct sigaction before;
    sigaction(number, NULL, &before);
    if (before.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigaddset(held, number);
}

/* Left to curses, Ctrl-Z would be handled on any thread, in the middle of anything. */
static void catch_signals(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    catch_signal(SIGTSTP, &held);
    sigset_t ending = cleanup_signals();
    for (int number = 1; number < NSIG; number++)
        if (number == SIGPIPE || sigismember(&ending, number) == 1)
            catch_signal(number, &held);
    pthread_sigmask(SIG_BLOCK, &held, &terminal.usual_mask);
}

static void leave_curses(void)
{
    if (terminal.screen && !isendwin())
        endwin();
}

static void mask_stop(int how)
{
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(how, &stop, NULL);
}

/* Until take_back(), the terminal is as it was found, and Ctrl-Z stops the program at once. */
static struct sigaction lend(void)
{
    struct sigaction on_stop;
    leave_curses();
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &on_stop);
    mask_stop(SIG_UNBLOCK);
    return on_stop;
}

static void take_back(const struct sigaction *on_stop)
{
    mask_stop(SIG_BLOCK);
    sigaction(SIGTSTP, on_stop, NULL);
    refresh();
}

static _Noreturn void die_by(int number)
{
    cleanup_run();
    leave_curses();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &terminal.usual_mask, NULL);
    raise(number);
    _exit(128 + number);
}

/* Curses is not safe in a handler, but after a crash there is nothing left to lose. A sanitizer's
 * handler stays, for its report. */
static void catch_crashes(void)
{
    static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (size_t i = 0; i < ARRAY_LEN(crashes); i++) {
        struct sigaction before;
        sigaction(crashes[i], NULL, &before);
        if (before.sa_handler == SIG_DFL)
            sigaction(crashes[i],
                      &(struct sigaction){.sa_handler = die_by, .sa_flags = (int)SA_RESETHAND},
                      NULL);
    }
}

static void suspend(void)
{
    is_asked_to_stop = false;
    struct sigaction on_stop = lend();
    raise(SIGTSTP);
    /* A job that is killed while stopped wakes in the background, where drawing would stop it. */
    ppoll(NULL, 0, &(struct timespec){0}, &terminal.usual_mask);
    if (fatal_signal)
        die_by(fatal_signal);
    take_back(&on_stop);
}

/* A key that the user has bound must arrive as a key, and not as a signal or a pause. */
static void release_bound_keys(struct keymap keymap)
{
    static const int specials[] = {VINTR, VQUIT, VSUSP, VSTART, VSTOP};
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) != 0)
        return;
    for (size_t i = 0; i < ARRAY_LEN(specials); i++)
        if (keymap_action(keymap, modes.c_cc[specials[i]]) != ACTION_NONE)
            modes.c_cc[specials[i]] = _POSIX_VDISABLE;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

bool terminal_start(const struct settings *settings, struct error *error)
{
    terminal.input = fopen("/dev/tty", "r+e");
    if (!terminal.input)
        return error_set(error, "cannot read keys from /dev/tty: %s; use --print instead",
                         strerror(errno));
    catch_signals();
    /* Exported LINES and COLUMNS would otherwise fix the size for good. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    terminal.screen = newterm(NULL, stdout, terminal.input);
    if (!terminal.screen || !tigetstr("cup")) {
        terminal_stop();
        return error_set(error, "cannot draw on a terminal of type '%s'; use --print instead",
                         span_of(getenv("TERM")).data);
    }
    fatal_set_cleanup(leave_curses);
    catch_crashes();
    cbreak();
    noecho();
    nonl();
    idlok(stdscr, TRUE);
    typeahead(-1);
    keyboard_start();
    release_bound_keys(keymap_of(settings));
    return true;
}

void terminal_stop(void)
{
    fatal_set_cleanup(NULL);
    if (terminal.screen) {
        leave_curses();
        delscreen(terminal.screen);
        terminal.screen = NULL;
    }
    fclose(terminal.input);
    array_free(&terminal.queue);
}

struct event terminal_poll(int milliseconds, int wake)
{
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    for (;;) {
        struct event event = keyboard_read();
        if (event.kind != EVENT_NONE)
            return event;
        struct pollfd watched[] = {{fileno(terminal.input), POLLIN, 0}, {wake, POLLIN, 0}};
        int ready = ppoll(watched, ARRAY_LEN(watched), milliseconds < 0 ? NULL : &limit,
                          &terminal.usual_mask);
        if (fatal_signal)
            die_by(fatal_signal);
        if (is_asked_to_stop)
            suspend();
        if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
            die_by(SIGHUP);
        if (ready == 0 || watched[1].revents)
            return event;
    }
}

void terminal_queue_event(struct event event)
{
    if (terminal.next_queued == terminal.queue.count)
        terminal.next_queued = terminal.queue.count = 0;
    if (event.kind != EVENT_NONE)
        array_push(&terminal.queue, event);
}

bool terminal_has_input(void)
{
    if (terminal.next_queued == terminal.queue.count)
        terminal_queue_event(terminal_poll(0, -1));
    return terminal.next_queued < terminal.queue.count;
}

struct event terminal_read(void)
{
    return terminal_has_input() ? terminal.queue.items[terminal.next_queued++]
                                : terminal_poll(-1, -1);
}

static void discard_pending(int number)
{
    struct sigaction before;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    sigaction(number, &before, NULL);
}

int terminal_run(const char *const *arguments)
{
    /* What is typed meanwhile is for the program: we stop with it, and are not interrupted. */
    struct sigaction on_stop = lend();
    pid_t child = process_start(&(struct process_spec){arguments, NULL, fileno(terminal.input),
                                                       PROCESS_INHERIT, PROCESS_INHERIT});
    int status = child ? process_wait(child) : -1;
    discard_pending(SIGINT);
    discard_pending(SIGQUIT);
    take_back(&on_stop);
    return status;
}

static void put_base64(struct span bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; bytes.size; bytes = span_skip(bytes, 3)) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < bytes.size ? (uint8_t)bytes.data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            putchar(i <= bytes.size ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

void terminal_copy(struct span text)
{
    fputs("\033]52;c;", stdout);
    put_base64(text);
    fputs("\a", stdout);
    fflush(stdout);
}
