/* The names of keys, which action each is bound to, and the `keys` section of the configuration. */
#pragma once

#include "config/actions.h"
#include "config/settings.h"

/* A Unicode character, a control character, or one of those below. */
typedef uint32_t keystroke;

#define CONTROL(letter) ((letter)&0x1f)

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000, /* the first that is no character */
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_INSERT,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_F1,
    PRESS_F12 = PRESS_F1 + 11,
};

struct binding {
    keystroke key;
    enum action action;
};

/* The bindings in force. They last as long as the settings. */
struct keymap keymap_of(const struct settings *settings);

/* ACTION_NONE if the key is not bound. */
enum action keymap_action(struct keymap keymap, keystroke key);

/* Appends the names of the first `most` keys of an action, with spaces between. */
void keymap_add_names(struct buffer *out, struct keymap keymap, enum action action, size_t most);

extern const struct setting_type setting_type_keys;
