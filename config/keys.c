#include "config/keys.h"

#include <ctype.h>
#include <strings.h>

#include "config/document.h"
#include "model/base/number.h"
#include "model/base/text.h"

enum { MOST_KEYS_OF_AN_ACTION = 8, MOST_BINDINGS = ACTION_COUNT * MOST_KEYS_OF_AN_ACTION };

static const struct {
    const char *name;
    keystroke key;
} named_keys[] = {
    {"Space", ' '},
    {"Tab", PRESS_TAB},
    {"Enter", PRESS_ENTER},
    {"Esc", PRESS_ESCAPE},
    {"Escape", PRESS_ESCAPE},
    {"Backspace", PRESS_BACKSPACE},
    {"Up", PRESS_UP},
    {"Down", PRESS_DOWN},
    {"Left", PRESS_LEFT},
    {"Right", PRESS_RIGHT},
    {"Home", PRESS_HOME},
    {"End", PRESS_END},
    {"PageUp", PRESS_PAGE_UP},
    {"PageDown", PRESS_PAGE_DOWN},
    {"Insert", PRESS_INSERT},
    {"Delete", PRESS_DELETE},
    {"Shift-Tab", PRESS_BACK_TAB},
};

static bool take_any_case(struct span *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text->size < size || strncasecmp(text->data, prefix, size) != 0)
        return false;
    *text = span_skip(*text, size);
    return true;
}

/* 0 if the name is none. */
static keystroke key_named(struct span name)
{
    if (!name.size)
        return 0;
    struct character only = text_decode(name);
    if (only.size == name.size && only.width > 0)
        return only.code;
    for (size_t i = 0; i < ARRAY_LEN(named_keys); i++) {
        struct span rest = name;
        if (take_any_case(&rest, named_keys[i].name) && !rest.size)
            return named_keys[i].key;
    }
    if (take_any_case(&name, "Ctrl-"))
        return name.size == 1 && isalpha((unsigned char)name.data[0]) ? CONTROL(name.data[0]) : 0;
    uint64_t number;
    bool is_function_key = take_any_case(&name, "F") && parse_u64(name, &number) && number >= 1 &&
                           number <= PRESS_F12 - PRESS_F1 + 1;
    return is_function_key ? PRESS_F1 + (keystroke)number - 1 : 0;
}

static bool key_parse(struct span name, keystroke *key, struct error *error)
{
    *key = key_named(name);
    if (*key == CONTROL('H') || *key == CONTROL('J'))
        return error_set(error, "a terminal cannot tell %.*s from %s: use that name instead",
                         SPAN_ARG(name), *key == CONTROL('H') ? "Backspace" : "Enter");
    return *key || error_set(error,
                             "expected one character or a name such as Enter, PageDown, Ctrl-D or "
                             "F5, found '%.*s'",
                             SPAN_ARG(name));
}

static void key_add_name(struct buffer *out, keystroke key)
{
    for (size_t i = 0; i < ARRAY_LEN(named_keys); i++) {
        if (named_keys[i].key == key) {
            buffer_add_text(out, named_keys[i].name);
            return;
        }
    }
    if (key >= PRESS_F1)
        buffer_printf(out, "F%u", key - PRESS_F1 + 1);
    else if (key < ' ')
        buffer_printf(out, "Ctrl-%c", '@' + (int)key);
    else
        text_add_character(out, key);
}

struct keymap keymap_of(const struct settings *settings)
{
    static struct binding defaults[MOST_BINDINGS];
    if (settings->keys.items)
        return settings->keys;
    size_t count = 0;
    for (enum action action = 0; action < ACTION_COUNT; action++)
        for (struct span names = span_of(action_table[action].keys); names.size;)
            defaults[count++] = (struct binding){key_named(span_take_word(&names)), action};
    return (struct keymap){defaults, count};
}

enum action keymap_action(struct keymap keymap, keystroke key)
{
    for (size_t i = 0; i < keymap.count; i++)
        if (keymap.items[i].key == key)
            return keymap.items[i].action;
    return ACTION_NONE;
}

void keymap_add_names(struct buffer *out, struct keymap keymap, enum action action, size_t most)
{
    for (size_t i = 0, added = 0; i < keymap.count && added < most; i++) {
        if (keymap.items[i].action != action)
            continue;
        buffer_add_text(out, added++ ? " " : "");
        key_add_name(out, keymap.items[i].key);
    }
}

struct new_keymap {
    struct binding *items;
    size_t count;
};

static bool bind_keys(struct new_keymap *keymap, enum action action,
                      const struct document_node *list, struct error *error)
{
    const char *name = action_table[action].name;
    if (document_item_count(list) > MOST_KEYS_OF_AN_ACTION)
        return error_at(error, list->position, "%s: an action can have at most %d keys", name,
                        MOST_KEYS_OF_AN_ACTION);
    for (size_t i = 0; i < document_item_count(list); i++) {
        const struct document_node *item = document_item(list, i);
        keystroke key;
        if (!document_expect(item, DOCUMENT_SCALAR, name, error))
            return false;
        if (!key_parse(span_of(item->text), &key, error))
            return document_blame(item, name, error);
        enum action other = keymap_action((struct keymap){keymap->items, keymap->count}, key);
        if (other != ACTION_NONE)
            return error_at(error, item->position, "%s: '%s' is already bound to %s", name,
                            item->text, action_table[other].name);
        keymap->items[keymap->count++] = (struct binding){key, action};
    }
    return true;
}

/* An action that is named loses its other keys, and a key that is named its other action. */
static bool read_keys(struct settings *settings, const struct document_node *map,
                      struct error *error)
{
    if (!document_expect(map, DOCUMENT_MAP, "keys", error))
        return false;
    const char *names[ACTION_COUNT];
    for (enum action action = 0; action < ACTION_COUNT; action++)
        names[action] = action_table[action].name;
    bool named[ACTION_COUNT] = {false};
    struct new_keymap keymap = {settings_allocate(settings, MOST_BINDINGS, sizeof *keymap.items)};
    for (size_t i = 0; i < map->children.count; i += 2) {
        const struct document_node *name = map->children.items[i];
        unsigned action;
        if (!document_choose_key(name, names, ACTION_COUNT, &action, error))
            return false;
        named[action] = true;
        if (!bind_keys(&keymap, action, map->children.items[i + 1], error))
            return false;
    }
    struct keymap given = {keymap.items, keymap.count}, before = keymap_of(settings);
    for (const struct binding *old = before.items; old < before.items + before.count; old++)
        if (!named[old->action] && keymap_action(given, old->key) == ACTION_NONE)
            keymap.items[keymap.count++] = *old;
    settings->keys = (struct keymap){keymap.items, keymap.count};
    return true;
}

static void dump_keys(const struct settings *settings, struct buffer *out)
{
    struct buffer names = {0};
    buffer_add_char(out, '\n');
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        names.size = 0;
        keymap_add_names(&names, keymap_of(settings), action, SIZE_MAX);
        buffer_printf(out, "  %s: [", action_table[action].name);
        for (struct span rest = buffer_span(&names); rest.size;) {
            document_add_scalar(out, span_take_word(&rest));
            buffer_add_text(out, rest.size ? ", " : "");
        }
        buffer_add_text(out, "]\n");
    }
    buffer_free(&names);
}

const struct setting_type setting_type_keys = {.read = read_keys, .dump = dump_keys};
