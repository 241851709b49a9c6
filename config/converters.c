#include "config/converters.h"

#include "config/document.h"

enum key { KEY_MATCH, KEY_RUN, KEY_COUNT };

static const char *const key_names[KEY_COUNT] = {"match", "run"};

enum { MOST_ITEMS = 1000 };

static bool check_length(const struct document_node *list, struct error *error)
{
    return document_item_count(list) <= MOST_ITEMS ||
           error_at(error, list->position, "the list is past the limit of %d items", MOST_ITEMS);
}

static bool read_text(struct settings *settings, const struct document_node *node, enum key key,
                      const char **text, struct error *error)
{
    if (node->kind == DOCUMENT_MAP && !node->children.count)
        return error_at(error, node->position, "%s: write '" CONVERTER_PLACEHOLDER "' in quotes",
                        key_names[key]);
    if (!document_expect(node, DOCUMENT_SCALAR, key_names[key], error))
        return false;
    *text = settings_keep(settings, span_of(node->text));
    return true;
}

static bool read_command(struct settings *settings, const struct document_node *list,
                         struct converter *converter, struct error *error)
{
    if (list->kind != DOCUMENT_LIST || !list->children.count)
        return error_at(
            error, list->position,
            "run: expected a list such as [program, '{}']; the command is not run by a shell");
    if (!check_length(list, error))
        return false;
    const char **words = settings_allocate(settings, list->children.count + 1, sizeof *words);
    for (size_t i = 0; i < list->children.count; i++)
        if (!read_text(settings, list->children.items[i], KEY_RUN, &words[i], error))
            return false;
    converter->run = words;
    return !strstr(words[0], CONVERTER_PLACEHOLDER) ||
           error_at(error, list->position,
                    "run: the first item names the program, and cannot contain {}");
}

static bool read_converter(struct settings *settings, const struct document_node *map,
                           struct converter *converter, struct error *error)
{
    if (!document_expect(map, DOCUMENT_MAP, "a converter", error))
        return false;
    for (size_t i = 0; i < map->children.count; i += 2) {
        const struct document_node *value = map->children.items[i + 1];
        unsigned key;
        if (!document_choose_key(map->children.items[i], key_names, KEY_COUNT, &key, error) ||
            !(key == KEY_RUN ? read_command(settings, value, converter, error)
                             : read_text(settings, value, KEY_MATCH, &converter->match, error)))
            return false;
    }
    return (converter->match && converter->run) ||
           error_at(error, map->position, "a converter needs the keys 'match' and 'run'");
}

static bool read_converters(struct settings *settings, const struct document_node *list,
                            struct error *error)
{
    if (!check_length(list, error))
        return false;
    size_t count = document_item_count(list);
    struct converter *converters = settings_allocate(settings, count, sizeof *converters);
    for (size_t i = 0; i < count; i++)
        if (!read_converter(settings, document_item(list, i), &converters[i], error))
            return false;
    settings->converters = (struct converter_list){converters, count};
    return true;
}

static void dump_converters(const struct settings *settings, struct buffer *out)
{
    buffer_add_text(out, settings->converters.count ? "\n" : " []\n");
    for (size_t i = 0; i < settings->converters.count; i++) {
        const struct converter *converter = &settings->converters.items[i];
        buffer_printf(out, "  - {%s: ", key_names[KEY_MATCH]);
        document_add_scalar(out, span_of(converter->match));
        buffer_printf(out, ", %s: [", key_names[KEY_RUN]);
        for (const char *const *word = converter->run; *word; word++) {
            document_add_scalar(out, span_of(*word));
            buffer_add_text(out, word[1] ? ", " : "]}\n");
        }
    }
}

const struct setting_type setting_type_converters = {.read = read_converters,
                                                     .dump = dump_converters};
