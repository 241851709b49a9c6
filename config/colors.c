#include "config/colors.h"

#include "config/document.h"
#include "config/suggest.h"
#include "model/base/number.h"

enum { NAMED_COLORS = 8, WORD_DEFAULT = NAMED_COLORS, WORD_ON, FIRST_EMPHASIS, LAST_COLOR = 255 };

static const char *const words[] = {"black",   "red",  "green",     "yellow",  "blue",
                                    "magenta", "cyan", "white",     "default", "on",
                                    "bold",    "dim",  "underline", "reverse"};

const struct role_info role_table[ROLE_COUNT] = {
#define ROLE(id, name, style, help) {name, style, help},
#include "config/colors.def"
#undef ROLE
};

static bool choose_word(struct span word, unsigned *index, struct error *error)
{
    char *typed = span_copy(word);
    bool chosen = choose_name(typed, words, ARRAY_LEN(words), index, error);
    free(typed);
    return chosen;
}

/* Reads words such as "bold red on 230". */
static bool style_parse(struct span text, struct style *style, struct error *error)
{
    *style = (struct style){DEFAULT_COLOR, DEFAULT_COLOR, 0};
    short *color = &style->foreground;
    for (struct span word; (word = span_take_word(&text)).size;) {
        uint64_t number;
        unsigned index;
        if (parse_u64(word, &number)) {
            if (number > LAST_COLOR)
                return error_set(error, "colours are numbered from 0 to %d", LAST_COLOR);
            *color = (short)number;
        } else if (!choose_word(word, &index, error)) {
            return false;
        } else if (index >= FIRST_EMPHASIS) {
            style->emphasis |= 1U << (index - FIRST_EMPHASIS);
        } else if (index == WORD_ON) {
            color = &style->background;
        } else {
            *color = (short)(index == WORD_DEFAULT ? DEFAULT_COLOR : (int)index);
        }
    }
    return true;
}

static const char *style_text(const struct settings *settings, enum role role)
{
    return settings->colors ? settings->colors[role] : role_table[role].style;
}

struct style style_of(const struct settings *settings, enum role role)
{
    struct style style;
    style_parse(span_of(style_text(settings, role)), &style, &(struct error){0});
    return style;
}

static bool read_colors(struct settings *settings, const struct document_node *map,
                        struct error *error)
{
    if (!document_expect(map, DOCUMENT_MAP, "colors", error))
        return false;
    const char *names[ROLE_COUNT];
    const char **styles = settings_allocate(settings, ROLE_COUNT, sizeof *styles);
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        names[role] = role_table[role].name;
        styles[role] = style_text(settings, role);
    }
    for (size_t i = 0; i < map->children.count; i += 2) {
        const struct document_node *value = map->children.items[i + 1];
        unsigned role;
        if (!document_choose_key(map->children.items[i], names, ROLE_COUNT, &role, error))
            return false;
        if (value->kind != DOCUMENT_SCALAR)
            return error_at(error, value->position,
                            "%s: expected words such as 'bold red on 230' (a # starts a comment)",
                            names[role]);
        if (!style_parse(span_of(value->text), &(struct style){0}, error))
            return document_blame(value, names[role], error);
        styles[role] = settings_keep(settings, span_of(value->text));
    }
    settings->colors = styles;
    return true;
}

static void dump_colors(const struct settings *settings, struct buffer *out)
{
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        buffer_printf(out, "\n  %s: ", role_table[role].name);
        document_add_scalar(out, span_of(style_text(settings, role)));
    }
    buffer_add_char(out, '\n');
}

const struct setting_type setting_type_colors = {.read = read_colors, .dump = dump_colors};
