#include "tui/screen/terminal/keyboard.h"

#include <curses.h>

enum { ESCAPE_DELAY_MS = 40, MOST_PENDING_EVENTS = 8 };

static const struct {
    wint_t code;
    keystroke key;
} special_keys[] = {
    {KEY_UP, PRESS_UP},
    {KEY_DOWN, PRESS_DOWN},
    {KEY_LEFT, PRESS_LEFT},
    {KEY_RIGHT, PRESS_RIGHT},
    {KEY_HOME, PRESS_HOME},
    {KEY_END, PRESS_END},
    {KEY_PPAGE, PRESS_PAGE_UP},
    {KEY_NPAGE, PRESS_PAGE_DOWN},
    {KEY_IC, PRESS_INSERT},
    {KEY_DC, PRESS_DELETE},
    {KEY_BTAB, PRESS_BACK_TAB},
    {KEY_ENTER, PRESS_ENTER},
    {KEY_BACKSPACE, PRESS_BACKSPACE},
};

static struct event key_event(keystroke key)
{
    return (struct event){.kind = EVENT_KEY, .key = key};
}

/* Curses reports several mouse events as one key, and hands them over newest first. */
static struct {
    struct event events[MOST_PENDING_EVENTS];
    size_t count;
} pending_mouse;

static void read_mouse_events(void)
{
    for (MEVENT mouse; pending_mouse.count < MOST_PENDING_EVENTS && getmouse(&mouse) == OK;) {
        enum event_kind kind = mouse.bstate & BUTTON1_PRESSED         ? EVENT_CLICK
                               : mouse.bstate & BUTTON1_RELEASED      ? EVENT_RELEASE
                               : mouse.bstate & BUTTON4_PRESSED       ? EVENT_WHEEL_UP
                               : mouse.bstate & BUTTON5_PRESSED       ? EVENT_WHEEL_DOWN
                               : mouse.bstate & REPORT_MOUSE_POSITION ? EVENT_DRAG
                                                                      : EVENT_NONE;
        if (kind != EVENT_NONE)
            pending_mouse.events[pending_mouse.count++] =
                (struct event){.kind = kind, .line = mouse.y, .column = mouse.x};
    }
}

static struct event mouse_event(void)
{
    if (!pending_mouse.count)
        read_mouse_events();
    return pending_mouse.count ? pending_mouse.events[--pending_mouse.count]
                               : (struct event){EVENT_NONE};
}

static struct event special_event(wint_t code)
{
    if (code == KEY_RESIZE)
        return (struct event){EVENT_RESIZE};
    if (code == KEY_MOUSE)
        return mouse_event();
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return key_event(PRESS_F1 + code - KEY_F(1));
    for (size_t i = 0; i < ARRAY_LEN(special_keys); i++)
        if (special_keys[i].code == code)
            return key_event(special_keys[i].key);
    return (struct event){EVENT_NONE};
}

void keyboard_start(void)
{
    /* Terminals differ in what they send for Home and End, and TERM often names the wrong one. */
    static const struct {
        const char *sequence;
        int code;
    } variants[] = {
        {"\033[1~", KEY_HOME}, {"\033[H", KEY_HOME}, {"\033[4~", KEY_END}, {"\033[F", KEY_END}};
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    for (size_t i = 0; i < ARRAY_LEN(variants); i++)
        define_key(variants[i].sequence, variants[i].code);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED |
                  REPORT_MOUSE_POSITION,
              NULL);
    mouseinterval(0);
}

/* Terminfo has no name for this mode. Any terminal that has sent a click has it or ignores it. */
void keyboard_follow_mouse(bool follows)
{
    fputs(follows ? "\033[?1002h" : "\033[?1002l\033[?1000h", stdout);
    fflush(stdout);
}

/* In application mode the keypad sends Esc, 'O' and a letter that is 64 above the key's sign. */
static struct event keypad_event(int letter)
{
    if (letter == 'M')
        return key_event(PRESS_ENTER);
    return letter >= 'j' && letter <= 'y' ? key_event((keystroke)(letter - 64))
                                          : (struct event){EVENT_NONE};
}

/* After an Esc: the rest of a key that curses does not know must not run as commands. */
static struct event escape_event(void)
{
    int next = getch(), introducer = next;
    if (introducer != '[' && introducer != 'O') {
        if (next != ERR)
            ungetch(next);
        return key_event(PRESS_ESCAPE);
    }
    while ((next = getch()) >= ' ' && next < '@')
        continue;
    return introducer == 'O' ? keypad_event(next) : (struct event){EVENT_NONE};
}

struct event keyboard_read(void)
{
    if (pending_mouse.count)
        return mouse_event();
    wint_t code;
    for (int result; (result = get_wch(&code)) != ERR;) {
        if (result != KEY_CODE_YES && code != PRESS_ESCAPE)
            return key_event(code == '\n' ? PRESS_ENTER : code == '\b' ? PRESS_BACKSPACE : code);
        struct event event = result == KEY_CODE_YES ? special_event(code) : escape_event();
        if (event.kind != EVENT_NONE)
            return event;
    }
    return (struct event){EVENT_NONE};
}
